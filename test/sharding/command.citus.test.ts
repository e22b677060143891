import { randomBytes } from 'node:crypto'
import { sql } from 'kysely'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { SHARDED_TABLES } from '../../src/app/sharding.ts'
import { migrate } from '../../src/platform/db/migrations.ts'
import { shardTables } from '../../src/platform/db/shard-tables.ts'
import { runCli, startCli } from '../harness/cli.ts'
import { follow, publish, readTexts } from '../harness/feed.ts'
import { newInstallation, services, tempDataDir } from '../harness/installation.ts'
import { shorten, TARGET, follow as visit } from '../harness/links.ts'
import { startTestServer } from '../harness/server.ts'
import { runSql } from '../harness/services/postgres.ts'
import { openMigrated, readShards } from '../harness/sharding.ts'

const NAMES = SHARDED_TABLES.map(({ name }) => name)
const shard = (env, count = '2') => runCli(['db', 'shard', '--json', '--shards', count], { env })
const newNames = ({ json }) => json.tables.filter(({ is_new }) => is_new).map(({ name }) => name)

async function doctor(env) {
  const { json } = await runCli(['doctor', '--json'], { env: { ...env, TOKIBA_MODULES: 'links' } })
  return json.checks.find(({ name }) => name === 'sharding')
}

async function migratedOnly() {
  const env = await newInstallation({ isSharded: false })
  const db = await openMigrated(env.TOKIBA_DATABASE_URL)
  onTestFinished(db.close)
  return { env, db, url: env.TOKIBA_DATABASE_URL }
}

async function leftoverBytes(url) {
  const query = `select sum(pg_relation_size(coalesce(relid, name)))::int as bytes
    from unnest($1::regclass[]) name left join pg_partition_tree(name) on true`
  return (await runSql(url, query, [NAMES]))[0].bytes
}

/** A database of its own on the coordinator, which starts with no node. */
async function newDatabase() {
  const name = `test_${randomBytes(8).toString('hex')}`
  await runSql(services.postgresUrl, `create database ${name}`)
  onTestFinished(() => runSql(services.postgresUrl, `drop database ${name} with (force)`))
  const url = Object.assign(new URL(services.postgresUrl), { pathname: name }).href
  await runSql(url, 'create extension citus')
  return { url, env: { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_DATABASE_URL: url } }
}

test('beside running servers, every row moves to the workers, and the servers go on', async () => {
  const { env, url } = await migratedOnly()
  const server = await startTestServer(env)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ben, ann)
  await publish(ann, 'before')
  await shorten(ann, { custom_alias: 'sale' })
  await visit(server, 'sale')
  await server.flushClicks()
  await server.drain()
  const readAll = () =>
    Promise.all(NAMES.map((name) => runSql(url, `select * from ${name} as each order by each::text`)))
  const rows = await readAll()
  expect(await doctor(env)).toMatchObject({ status: 'warning', detail: expect.stringContaining(NAMES.join(', ')) })

  const result = await shard(env, '4')
  expect(result.json.tables).toEqual(SHARDED_TABLES.map((table) => ({ ...table, shards: 4, is_new: true })))
  expect(result.stderr).toMatch(/writes to it wait.*\nDistributing posts \(1 of \d+, [\d.]+ MB\)\n/)
  const shards = await readShards(url)
  expect(Object.keys(shards).toSorted()).toEqual(NAMES.toSorted())
  for (const a of SHARDED_TABLES) {
    const beside = NAMES.filter((name) => shards[name].colocation === shards[a.name].colocation)
    expect(beside).toEqual(SHARDED_TABLES.filter((b) => b.group === a.group).map(({ name }) => name))
  }
  expect(await readAll()).toEqual(rows)
  expect(await leftoverBytes(url)).toBe(0)
  expect(await doctor(env)).toMatchObject({ status: 'ok' })

  await publish(ann, 'after')
  await server.drain()
  expect(await readTexts(ben)).toEqual(['after', 'before'])
  expect(await visit(server, 'sale')).toBe(TARGET)
  await server.flushClicks()
  expect((await ann.get('/stats/sale')).body.click_count).toBe(2)
})

test('it migrates an empty database, may race with itself, and changes nothing when repeated', async () => {
  const env = await newInstallation({ isSharded: false })
  expect(await Promise.all([shard(env), shard(env)])).toMatchObject([{ status: 0 }, { status: 0 }])
  const shards = await readShards(env.TOKIBA_DATABASE_URL)
  expect(Object.keys(shards)).toHaveLength(NAMES.length)
  const again = await shard(env, '8')
  expect(newNames(again)).toEqual([])
  expect(again.stderr).toBe('--shards does not change a group that was already distributed.\n')
  expect(await readShards(env.TOKIBA_DATABASE_URL)).toEqual(shards)
})

test('a later migration changes distributed tables, and its new table then joins its group', async () => {
  const { db, url } = await migratedOnly()
  await shardTables(db, SHARDED_TABLES, { shardCount: 2 })
  await runSql(url, "insert into inboxes select n, '', n, '', 0 from generate_series(1, 20) n")
  const statements = [
    'alter table inboxes add column doubled integer',
    'update inboxes set doubled = epoch * 2',
    // Citus refuses this after a statement that ran on several connections to one worker.
    "create type mood as enum ('calm')",
    'create index inboxes_by_doubled on inboxes (doubled)',
    'create table moods (viewer_id text collate "C" primary key references inboxes, mood mood)',
  ]
  async function up(tx) {
    for (const statement of statements) await sql.raw(statement).execute(tx)
  }
  await migrate(db, { later: [{ name: 'moods', oldestVersion: '0.1.0', up }] }, 0)
  await runSql(url, "insert into moods values ('7', 'calm')")

  const moods = { name: 'moods', key: 'viewer_id', group: 'viewer' }
  const { tables } = await shardTables(db, [...SHARDED_TABLES, moods], { shardCount: 8 })
  expect(tables.filter(({ isNew }) => isNew)).toEqual([{ ...moods, shards: 2, isNew: true }])
  const shards = await readShards(url)
  expect(shards.moods).toEqual(shards.inboxes)
  expect(await runSql(url, 'select doubled, mood from inboxes join moods using (viewer_id)')).toEqual([
    { doubled: 14, mood: 'calm' },
  ])
})

test.for(['SIGINT', 'SIGKILL'])('after %s it holds no lock, and the next run finishes the work', async (signal) => {
  const { env, url } = await migratedOnly()
  await runSql(
    url,
    "insert into profiles values ('ann', 1, 2, 3, 4, 5); insert into inboxes values ('ann', '', 6, '', 0)",
  )
  const writer = new pg.Client(url)
  await writer.connect()
  onTestFinished(() => writer.end())
  await writer.query('begin; lock table inboxes in row exclusive mode')
  const waiting = () => runSql(url, "select from pg_locks where relation = 'inboxes'::regclass and not granted")

  const { child, exited } = startCli(['db', 'shard', '--shards', '2'], { env })
  await expect.poll(waiting).toHaveLength(1)
  child.kill(signal)
  expect(await exited).toMatchObject(signal === 'SIGINT' ? { status: 1 } : { signal })
  await expect.poll(waiting).toHaveLength(0)
  await writer.query('rollback')
  expect(await leftoverBytes(url)).toBeGreaterThan(0)

  const rest = SHARDED_TABLES.filter(({ group }) => group !== 'author').map(({ name }) => name)
  expect(newNames(await shard(env))).toEqual(rest)
  expect(await leftoverBytes(url)).toBe(0)
  expect(await runSql(url, 'select follower_count from profiles')).toEqual([{ follower_count: 1 }])
  expect(await runSql(url, 'select epoch from inboxes')).toEqual([{ epoch: 6 }])
})

test("a group that Citus refuses stays whole, and Citus's reason is one line", async () => {
  const { env, url } = await migratedOnly()
  await runSql(url, 'create unique index on followers (id)')
  const { status, stderr } = await shard(env)
  expect(status).toBe(1)
  expect(stderr).toMatch(/\ntokiba: Could not distribute posts, .*cannot create constraint on "followers".*again\n$/)
  expect(await readShards(url)).toEqual({})
})

test.for([
  [
    "select create_distributed_table('posts', 'id', shard_count => 2)",
    'posts is distributed by id, and must be by author_id',
  ],
  [
    `select create_distributed_table('posts', 'author_id', shard_count => 2);
    select create_distributed_table('profiles', 'user_id', shard_count => 3)`,
    'profiles must be co-located with posts',
  ],
])('a table that was distributed otherwise is refused, with advice that works (%#)', async ([byHand, fault]) => {
  const { env, url } = await migratedOnly()
  await runSql(url, byHand)
  const { status, stderr } = await shard(env)
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(fault) })
  expect(await doctor(env)).toMatchObject({ status: 'failed', detail: expect.stringContaining(fault) })
  await runSql(url, /"(select .*?)"/.exec(stderr)[1])
  expect((await shard(env)).status).toBe(0)
})

test('a coordinator with no worker is refused, even if it would take shards itself', async () => {
  const { env, url } = await newDatabase()
  const refusal = { status: 1, stderr: expect.stringMatching(/^tokiba: Citus has no worker node.*\n$/) }
  expect(await shard(env)).toMatchObject(refusal)
  await runSql(url, "select citus_set_coordinator_host('localhost')")
  await runSql(url, "select citus_set_node_property(nodename, nodeport, 'shouldhaveshards', true) from pg_dist_node")
  expect(await shard(env)).toMatchObject(refusal)
  expect(await readShards(url)).toEqual({})
})

test("a worker's address is refused before anything is migrated there", async () => {
  const { env, url } = await newDatabase()
  // This is how a coordinator marks a node that it adds. The real workers may be out of this machine's reach.
  await runSql(url, 'update pg_dist_local_group set groupid = 1')
  expect(await shard(env)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^tokiba: .*it is a Citus worker. Give the address of the coordinator.*\n$/),
  })
  expect(await runSql(url, "select from pg_tables where schemaname = 'public'")).toEqual([])
})
