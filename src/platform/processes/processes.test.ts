import { expect, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { DAY_MS } from '../clock.ts'
import { findDisagreements, SILENCE_LIMIT_MS } from './roster.ts'

test('a process is listed with its queues and offers while it runs, and as ended afterwards', async () => {
  const worker = await openTestPlatform({ role: 'worker' })
  const { processes } = await openTestPlatform({ installation: worker.installation, role: 'command' })
  await worker.start()
  await worker.processes.advertise('test', { slots: 2 })
  worker.clock.advance(DAY_MS)
  const listed = { id: worker.processes.ownId, command: 'worker', queues: ['default'], offers: { test: { slots: 2 } } }
  expect(await processes.list()).toMatchObject([{ ...listed, isLive: true }])
  await worker.close()
  expect(await processes.list()).toMatchObject([{ ...listed, isLive: false }])
})

test('a silent process is not live, and is forgotten at a start a week later', async () => {
  const platform = await openTestPlatform()
  const silentFor = (id, ms) => ({ id, description: '{}', started_at: 0, seen_at: Date.now() - ms, has_ended: 0 })
  const rows = [silentFor('killed', SILENCE_LIMIT_MS + 10), silentFor('ancient', 8 * DAY_MS)]
  await platform.db.transaction((tx) => tx.insertInto('processes').values(rows).execute())
  expect((await platform.processes.list()).map(({ isLive }) => isLive)).toEqual([false, false])
  await platform.start()
  expect((await platform.processes.list()).map(({ id }) => id)).toEqual([platform.processes.ownId, 'killed'])
})

test('live processes that differ in their secret or their files are named', () => {
  const known = (pid, secret, files, isLive = true) => ({
    command: 'serve',
    host: 'a',
    pid,
    isLive,
    fingerprints: { secret, files },
  })
  expect(findDisagreements([known(1, 's', 'f'), known(2, 's', 'f'), known(3, 'x', 'x', false)])).toEqual([])
  expect(JSON.stringify(findDisagreements([known(1, 's', 'f'), known(2, 'x', 'f'), known(3, 's', 'x')]))).toMatch(
    /serve 2 on a.*TOKIBA_SECRET.*serve 3 on a.*TOKIBA_DATA_DIR/,
  )
})
