import { Writable } from 'node:stream'
import { expect, onTestFinished, test } from 'vitest'
import { openTestPlatform } from '../../test/harness/platform.ts'
import { tempDir } from '../../test/harness/temp-dir.ts'
import { MAX_WAITING_WRITES } from './db/write-queue.ts'
import { createTurns, Overload, shedCounts } from './overload.ts'
import { lossyOutput, MAX_UNWRITTEN_BYTES } from './telemetry/log-output.ts'
import { createThread, MAX_WAITING_CALLS, startWorker } from './threads/thread.ts'

async function expectBound(queue, bound, work) {
  const before = shedCounts.get(queue) ?? 0
  const results = await Promise.allSettled(Array.from({ length: bound + 2 }, work))
  expect(results.findIndex(({ status }) => status === 'rejected')).toBe(bound)
  expect(results.at(-1).reason).toBeInstanceOf(Overload)
  expect(shedCounts.get(queue)).toBe(before + 2)
  await work()
}

test('turns, writes and the calls of a thread are shed beyond their bound, counted, and taken again', async () => {
  const inTurn = createTurns('test', 2, 3)
  await expectBound('test', 5, () => inTurn(async () => {}))

  const { db } = await openTestPlatform()
  await expectBound('database_writes', MAX_WAITING_WRITES, () => db.transaction(async () => {}))

  const thread = createThread(() => startWorker('platform/db/checkpoint-worker'))
  onTestFinished(thread.close)
  const path = `${tempDir()}/empty.db`
  await expectBound('threads', MAX_WAITING_CALLS, () => thread.call('checkpoint', path))
})

test('a log that nobody reads holds a bounded amount', () => {
  const stalled = new Writable({ write() {} })
  const output = lossyOutput(stalled)
  const line = 'x'.repeat(100_000)
  for (let count = 0; count < 200; count++) output.write(line)
  expect(stalled.writableLength).toBeGreaterThan(MAX_UNWRITTEN_BYTES)
  expect(stalled.writableLength).toBeLessThanOrEqual(MAX_UNWRITTEN_BYTES + line.length)
})
