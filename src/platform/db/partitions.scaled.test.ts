import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { blockWrites } from '../../../test/harness/installation.ts'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { createMonthlyTable } from './monthly-table.ts'
import { keepMonths } from './partitions.ts'

const EVENTS = { name: 'events', time: 'at' }
const at = Date.parse

async function withEvents() {
  const up = (db) => createMonthlyTable(db, EVENTS, (table) => table.addColumn('at', 'bigint', (c) => c.notNull()))
  const { db } = await openTestPlatform({ migrations: [{ name: 'events', oldestVersion: '0.1.0', up }] })
  const column = async (query) => (await query.execute(db.primary)).rows.map((row) => Object.values(row)[0])
  return {
    db,
    add: (...times) =>
      db.transaction((tx) =>
        tx
          .insertInto('events')
          .values(times.map((time) => ({ at: at(time) })))
          .execute(),
      ),
    keep: (now, keptFrom, isNeeded) => keepMonths(db, EVENTS, { nowMs: at(now), keptFromMs: at(keptFrom), isNeeded }),
    homes: () => column(sql`select tableoid::regclass::text from events order by at`),
    partitions: () =>
      column(sql`select relname from pg_inherits join pg_class on oid = inhrelid
        where inhparent = 'events'::regclass and relreplident = 'f' order by relname`),
  }
}

test('months are made ahead and dropped whole, and a row of any time finds a place', async () => {
  const { add, keep, homes, partitions } = await withEvents()
  await add('1999-01-01', '2030-12-10')
  await Promise.all([1, 2, 3].map(() => keep('2030-12-15', '2030-12-01')))
  await keep('2030-12-15', '2030-12-01')
  await add('2030-12-09', '2030-12-31T23:59:59.999Z', '2031-01-01', '2031-02-01')
  expect((await homes()).map((name) => name.slice(7))).toEqual([
    'other',
    'other',
    'other',
    '2030_12',
    '2031_01',
    'other',
  ])

  expect(await keep('2031-01-14', '2030-12-31')).toBe(at('2030-12-01'))
  const all = ['events_2030_12', 'events_2031_01', 'events_2031_02', 'events_other']
  await keep('2031-01-15', '2031-01-01', async (_, from, to) => from === at('2030-12-01') && to === at('2031-01-01'))
  expect(await partitions()).toEqual(all)
  expect(await keep('2031-01-15', '2031-01-01')).toBe(at('2031-01-01'))
  expect(await partitions()).toEqual(all.slice(1))
  expect(await homes()).toHaveLength(5)
})

test('a table that is in use is left for the next run', async () => {
  const { db, keep, partitions } = await withEvents()
  const unblock = await blockWrites(db.location, 'events')
  await keep('2030-12-15', '2030-12-01').finally(unblock)
  expect(await partitions()).toEqual(['events_other'])
  await expect.poll(() => keep('2030-12-15', '2030-12-01').then(partitions)).toHaveLength(3)
})
