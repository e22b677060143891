import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { PLACEMENTS } from '../../src/app/sharding.ts'
import { kyselyOnPostgres } from '../../src/platform/db/postgres-connection.ts'
import { newInstallation } from '../harness/installation.ts'
import { openMigrated } from '../harness/sharding.ts'
import { findQueryFault } from './query-rules.ts'

const db = kyselyOnPostgres()
const posts = db.selectFrom('posts').select('posts.id')
const SPANS = 'it spans tables that are placed differently'
const JOINS = 'it joins tables by something other than their shard keys'
const UPDATES = 'it updates a shard key'
const LOCKS = 'it locks rows across shards'
const upsert = (column) =>
  db
    .insertInto('links')
    .values({ short_key: 'a' })
    .onConflict((c) => c.columns(['short_key', 'domain']).doUpdateSet({ [column]: 'b' }))

test.for([
  ['a join to accounts', SPANS, posts.innerJoin('users as u', 'u.id', 'posts.author_id')],
  [
    'a subquery of another group',
    SPANS,
    posts.where('author_id', 'in', db.selectFrom('following').select('author_id')),
  ],
  ['a copy between groups', SPANS, db.insertInto('inbox_entries').expression(posts)],
  ['a raw subquery', SPANS, posts.where(sql`author_id in (select id from users)`)],
  ['a raw join', SPANS, sql`select 1 from posts join inboxes on viewer_id = author_id`],
  ['a join in a group by an id', JOINS, posts.innerJoin('post_keys', 'post_keys.post_id', 'posts.id')],
  ['an update of a key', UPDATES, db.updateTable('links').set({ short_key: 'b' })],
  ['an update of one named key', UPDATES, db.updateTable('links').set('short_key', 'b')],
  ['an upsert of a key', UPDATES, upsert('short_key')],
  ['SKIP LOCKED on every shard', LOCKS, posts.where('id', '=', 'a').forUpdate().skipLocked()],
  [
    'FOR UPDATE on two shards',
    LOCKS,
    posts.where((eb) => eb('author_id', '=', 'a').or('author_id', '=', 'b')).forUpdate(),
  ],
])('%s is a fault: %s', ([, fault, query]) => {
  expect(findQueryFault(query.toOperationNode(), PLACEMENTS)).toBe(fault)
})

test.for([
  ['a join by the keys', posts.innerJoin('profiles', 'profiles.user_id', 'posts.author_id')],
  ['a subquery by the keys', posts.where('author_id', 'in', db.selectFrom('profiles').select('user_id'))],
  ['an upsert of another column', upsert('title')],
  ['FOR UPDATE on one shard', posts.where((eb) => eb.and({ author_id: 'a', id: 'b' })).forUpdate()],
  ['anything among unsharded tables', db.selectFrom(['users', 'outbox']).selectAll().forUpdate().skipLocked()],
])('%s is allowed', ([, query]) => {
  expect(findQueryFault(query.toOperationNode(), PLACEMENTS)).toBeUndefined()
})

// Its own errors are swallowed, so only the profile's watch on queries can fail it.
test.fails('a test of this profile fails when it sends such a query', async () => {
  try {
    const real = await openMigrated((await newInstallation()).TOKIBA_DATABASE_URL)
    await real.primary.executeQuery(posts.innerJoin('users', 'users.id', 'posts.author_id')).finally(real.close)
  } catch {}
})
