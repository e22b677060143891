import { expect, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'
import { matchesAny, prepared } from './prepared.ts'

const ODD = ['a"b', "a'b", 'a\\b', '{a,b}', 'NULL', '007', '日本😀', '']

const cells = {
  name: 'cells',
  oldestVersion: '0.1.0',
  up: ({ schema }, { key }) =>
    schema.createTable('cells').addColumn('x', key).addColumn('y', key).addColumn('n', 'bigint').execute(),
}

async function openCells(pairs) {
  const { db } = await openTestPlatform({ migrations: [cells] })
  const rows = pairs.map(([x, y], n) => ({ x, y, n }))
  await db.transaction((tx) => tx.insertInto('cells').values(rows).execute())
  return db
}

const numbered = (db) => db.selectFrom('cells').select('n').orderBy('n')
const numbers = async (rows) => (await rows).map(({ n }) => n)

test('a prepared query is built once, and takes values, limits and lists of any length', async () => {
  const db = await openCells(ODD.map((text) => [text, 'y']))
  let builds = 0
  const find = prepared((db, $) => {
    builds++
    return numbered(db).where('x', 'in', $.xs).where('y', 'in', ['y', 'z']).where('n', 'not in', $.but).limit($.limit)
  })
  for (const [n, text] of ODD.entries()) {
    expect(await numbers(find(db.primary, { xs: [text], but: [], limit: 9 }))).toEqual([n])
  }
  expect(await numbers(find(db.primary, { xs: ODD, but: [0, 2], limit: 3 }))).toEqual([1, 3, 4])
  expect(await find(db.primary, { xs: [], but: [], limit: 3 })).toEqual([])
  expect(builds).toBe(1)
})

test('matchesAny finds whole rows, and no mixture of two', async () => {
  const db = await openCells(['a1', 'a2', 'b1', 'b2'])
  const find = prepared((db, $) =>
    numbered(db)
      .where('n', '>=', $.from)
      .where(matchesAny(['cells.x', 'y'], $.rows))
      .limit($.limit),
  )
  const rows = ['a1', 'b2', 'b2', 'c1'].map(([x, y]) => ({ x, y }))
  expect(await numbers(find(db.primary, { from: 0, rows, limit: 9 }))).toEqual([0, 3])
  expect(await find(db.primary, { from: 0, rows: [], limit: 9 })).toEqual([])
})

test('a prepared query writes in a transaction, and is refused after its end', async () => {
  const db = await openCells(['a1'])
  const add = prepared((db, $) => db.insertInto('cells').values({ x: $.x, y: $.x, n: $.n }).returning('n'))
  const { tx, added } = await db.transaction(async (tx) => ({ tx, added: await add(tx, { x: 'b', n: 7 }) }))
  expect(added).toEqual([{ n: 7 }])
  await expect(add(tx, { x: 'c', n: 8 })).rejects.toThrow('has ended')
  expect(await numbers(numbered(db.primary).execute())).toEqual([0, 7])
})

test('a query that is repeated after a change of its table names the columns rightly', async () => {
  const db = await openCells(['a1'])
  const read = () => db.primary.selectFrom('cells').selectAll().select('n as last').execute()
  await read()
  await db.changeSchema((tx) => tx.schema.alterTable('cells').addColumn('added', 'text').execute())
  expect(await read()).toEqual([{ x: 'a', y: '1', n: 0, added: null, last: 0 }])
})
