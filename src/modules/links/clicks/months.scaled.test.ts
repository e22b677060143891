import { sql } from 'kysely'
import { expect } from 'vitest'
import { clickedLink, NO_PROXIES, visitFrom } from '../../../../test/harness/clicks.ts'
import { shorten } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS, monthStart } from '../../../platform/clock.ts'
import { createClickBuffer } from './buffer.ts'
import { countRound, storeBatch, sumRound } from './ledger.ts'
import { createRedactor } from './redaction.ts'
import { keepRawClicks } from './retention.ts'

test('a batch counts once though its month is made between two tries, and a month goes only when counted', async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  await server.drain()
  await server.stopJobs()
  const link = await clickedLink(server, 'sale')
  const db = server.app.platform.sideDb('clicks')
  const [july, august] = [Date.parse('2020-07-01'), Date.parse('2020-08-01')]
  const keep = (nowMs) => keepRawClicks(db, { nowMs, keptFromMs: monthStart(nowMs) }, new AbortController().signal)
  const hasJuly = async () =>
    (await sql`select to_regclass('click_batches_2020_07') is not null as found`.execute(db.primary)).rows[0].found
  const stored = () => db.primary.selectFrom('click_batches').select('id').execute()
  /** The ids sort after any time, so the server leaves these batches alone. */
  async function store(id, timeMs) {
    const buffer = createClickBuffer(NO_PROXIES)
    buffer.add(link, visitFrom(), timeMs)
    await storeBatch(db, id, await createRedactor({ ...NO_PROXIES, visitorKey: 'key' })(buffer.take()))
  }

  await store('zz-early', july + DAY_MS)
  await countRound(db)
  await sumRound(db)
  await keep(july)
  await store('zz-early', july + DAY_MS)
  for (const _ of [1, 2]) await store('zz-late', august - 1)
  await keep(august)
  expect([await hasJuly(), await stored()]).toEqual([true, [{ id: 'zz-late' }]])

  await countRound(db)
  await sumRound(db)
  await keep(august)
  expect([await hasJuly(), await stored()]).toEqual([false, []])
  expect((await ann.get('/stats/sale')).body.click_count).toBe(2)
})
