import { expect, test } from 'vitest'
import { judgePostgresPlan, judgeSqlitePlan } from '../../bench/list-plans/plans.js'
import { connectSqlite } from '../../src/platform/db/sqlite-connection.ts'
import { BENCH_LIMIT_MS, runBench } from './run-bench.ts'

// A new list route needs rows in bench/list-plans/rows, and values in bench/list-plans/lists.js.
test('the check of plans covers every list in the OpenAPI document', { timeout: BENCH_LIMIT_MS }, async () => {
  const { lists } = await runBench('list-plans')
  expect(lists.map(({ name }) => name)).toEqual(expect.arrayContaining(['/feed', '/links', '/submissions']))
  expect(lists.flatMap(({ name, gaps }) => gaps.map((gap) => `${name}: ${gap}`))).toEqual([])
})

test('a scan is a fault, and a search or a page along an index is not', () => {
  const db = connectSqlite(':memory:')
  db.exec('create table things (id text primary key, owner text, name text); create index owned on things (owner, id)')
  const isFault = (sql) =>
    judgeSqlitePlan(db.prepare(`explain query plan ${sql}`).all(), sql, {
      tables: ['things'],
      partialIndexes: [],
    }).some((finding) => finding.isFault)
  expect(isFault("select * from things where owner = 'a' order by id limit 20")).toBe(false)
  expect(isFault('select * from things order by id desc limit 20')).toBe(false)
  expect(isFault('select * from things order by name limit 20')).toBe(true)
  expect(isFault(`select * from "things" as "t" where name = 'a'`)).toBe(true)
  db.close()

  const scan = { 'Node Type': 'Seq Scan', 'Relation Name': 'things', 'Actual Rows': 1, 'Actual Loops': 1 }
  expect(judgePostgresPlan({ Plans: [scan] })).toEqual([])
  expect(judgePostgresPlan({ Plans: [{ ...scan, 'Rows Removed by Filter': 5000 }] })).toMatchObject([{ isFault: true }])
})
