import { closeSync, openSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { expect, onTestFinished, test } from 'vitest'
import { newInstallation } from '../../../../test/harness/installation.ts'
import { runSql } from '../../../../test/harness/services/postgres.ts'
import { installationMigration } from '../../redis/namespace.ts'
import { migrate } from '../migrations.ts'
import { openDatabase } from '../open.ts'
import { copyTables } from './copy-tables.ts'
import { openSnapshots } from './snapshot.ts'

const migration = (name, up) => ({ name, oldestVersion: '0.1.0', up })

const things = migration('things', async (db, { key, bytes }) => {
  await db.schema
    .createTable('things')
    .addColumn('id', key, (c) => c.primaryKey().notNull())
    .addColumn('next', key, (c) => c.references('things.id'))
    .addColumn('order', 'integer')
    .addColumn('big', 'bigint')
    .addColumn('share', 'double precision')
    .addColumn('text', 'text')
    .addColumn('data', bytes)
    .execute()
  await db.insertInto('things').values({ id: 'seed' }).execute()
})

/** A SQLite file with `things` after these statements, and a function that copies it by these migrations. */
async function setUp(...statements) {
  const { TOKIBA_DATA_DIR, TOKIBA_DATABASE_URL: url } = await newInstallation()
  const path = join(TOKIBA_DATA_DIR, 'source.db')
  const source = await openDatabase({ engine: 'sqlite', path }, console.error)
  await migrate(source, { test: [installationMigration, things] }, 0)
  for (const statement of statements) await source.transaction((tx) => sql.raw(statement).execute(tx))
  await source.close()
  const target = await openDatabase({ engine: 'postgres', url, connections: 2 }, console.error)
  onTestFinished(target.close)
  async function copy(migrations = [things], onProgress = () => {}) {
    const [snapshot] = await openSnapshots([path])
    const sources = [{ snapshot, byOwner: { test: [installationMigration, ...migrations] } }]
    return copyTables(sources, target, { nowMs: 0, signal: new AbortController().signal, onProgress }).finally(
      snapshot.close,
    )
  }
  return { url, path, copy }
}

test('every kind of value arrives unchanged, rows may name each other, and an older source is migrated on arrival', async () => {
  const { url, copy } = await setUp(`insert into things values
    ('a', 'b', -2147483648, 9007199254740991, 0.1 + 0.2, 'NULL', x'005c22ff'),
    ('b', 'a', 0, -1, 1e-300, '', x''), ('c', 'c', null, null, 3, '{"\\", ''😀' || char(10), null)`)
  const later = migration('later', (db) => sql`update things set big = 7 where id = 'seed'`.execute(db))
  await copy([things, later])
  const rows = await runSql(url, 'select * from things order by id')
  expect(rows.map(Object.values)).toEqual([
    ['a', 'b', -2147483648, '9007199254740991', 0.1 + 0.2, 'NULL', Buffer.from('005c22ff', 'hex')],
    ['b', 'a', 0, '-1', 1e-300, '', Buffer.alloc(0)],
    ['c', 'c', null, null, 3, '{"\\", \'😀\n', null],
    ['seed', null, null, '7', null, null, null],
  ])
  await expect(runSql(url, "insert into things (id, next) values ('d', 'none')")).rejects.toThrow('foreign key')
})

test('wide rows travel a few at a time', async () => {
  const { copy } = await setUp(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 20)
    insert into things (id, data) select i, randomblob(1100000) from n`)
  const steps = []
  await copy([things], ({ step }) => steps.push(step))
  expect(steps).toEqual([...Array(10).fill('copy'), 'check', 'check'])
})

test.for([
  ['return null', 'The copy of things has 0 rows, and the original has 1'],
  ["new.text = ''; return new", 'The copy of things differs from the original in its checksum'],
])('the check notices a target that does "%s", and keeps nothing', async ([body, message]) => {
  const { url, copy } = await setUp()
  const faulty = migration('things', async (db, types) => {
    await things.up(db, types)
    await sql.raw(`create function spoil() returns trigger language plpgsql as $$ begin ${body}; end $$`).execute(db)
    await sql`create trigger spoil before insert on things for each row execute function spoil()`.execute(db)
  })
  await expect(copy([faulty])).rejects.toThrow(message)
  expect(await runSql(url, 'select from pg_tables where schemaname = current_schema()')).toEqual([])
})

test.for([
  ["update things set text = 'a' || char(0) || 'b'", 'things.text is not text, or holds a NUL where id = "seed"'],
  ['update things set "order" = 2147483648', "things.order does not fit PostgreSQL's integer"],
  ['update things set big = 1.5', "things.big does not fit PostgreSQL's bigint"],
  ['alter table things add column extra', "the table things differs from Tokiba's in the column extra"],
  ['drop table things', 'The source lacks the table things'],
  ["insert into schema_migrations values ('test', 'future', '0.1.0', 0)", 'has the migration test/future'],
])('a source after "%s" is refused', async ([statement, message]) => {
  await expect((await setUp(statement)).copy()).rejects.toThrow(message)
})

test('a damaged file is refused', async () => {
  const { path, copy } = await setUp('update things set data = randomblob(100000)')
  const file = openSync(path, 'r+')
  writeSync(file, Buffer.alloc(8192, 0xff), 0, 8192, 65_536)
  closeSync(file)
  await expect(copy()).rejects.toThrow(/is damaged: .*Restore a backup/)
})
