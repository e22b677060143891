import { expect, test } from 'vitest'
import { setUp } from '../../../test/harness/jobs.ts'
import { HOUR_MS } from '../clock.ts'

test('the only process does not wait for the lease that a crash left', async () => {
  const { jobs, runs, enqueue, changeRow, clock } = await setUp()
  await enqueue('x')
  await changeRow({ lease: 'crashed', attempts: 1, run_at: clock.now() + HOUR_MS })
  await jobs.start()
  await jobs.drain()
  expect(runs).toEqual(['x'])
})
