import { expect, test } from 'vitest'
import { PLACEMENTS, SHARDED_TABLES } from '../../src/app/sharding.ts'
import { newInstallation } from '../harness/installation.ts'
import { runSql } from '../harness/services/postgres.ts'
import { openMigrated } from '../harness/sharding.ts'
import { findSchemaFaults } from './schema-rules.ts'

async function migratedUrl() {
  const { TOKIBA_DATABASE_URL: url } = await newInstallation()
  await (await openMigrated(url)).close()
  return url
}

test('the migrated schema can be sharded as its modules declare', async () => {
  expect(await findSchemaFaults(await migratedUrl(), PLACEMENTS)).toEqual([])
})

test('every sharded table has a primary key or a full replica identity, without which Citus cannot rebalance', async () => {
  const url = await migratedUrl()
  const query = `select relname from unnest($1::regclass[]) name
    left join pg_partition_tree(name) on true join pg_class on oid = coalesce(relid, name)
    where relreplident <> 'f' and not exists (select from pg_index where indrelid = oid and indisprimary)`
  const unmovable = () => runSql(url, query, [SHARDED_TABLES.map(({ name }) => name)])
  expect(await unmovable()).toEqual([])
  await runSql(url, 'alter table impressions_other replica identity default')
  expect(await unmovable()).toEqual([{ relname: 'impressions_other' }])
})

// A key cannot change on a cluster without copying the table, so it is written twice.
test('these tables are sharded, by these keys, and no others', () => {
  const groups = {}
  for (const { name, key, group } of SHARDED_TABLES) groups[group] = { ...groups[group], [name]: key }
  expect(groups).toEqual({
    author: {
      posts: 'author_id',
      activity_sharers: 'author_id',
      activity_items: 'author_id',
      post_keys: 'author_id',
      imported_posts: 'author_id',
      likes: 'author_id',
      comments: 'author_id',
      followers: 'author_id',
      senders: 'author_id',
      deliveries: 'author_id',
      audiences: 'author_id',
      standings: 'author_id',
      trends: 'author_id',
      profiles: 'user_id',
      images: 'owner_id',
      image_usage: 'owner_id',
    },
    viewer: {
      following: 'follower_id',
      relations: 'user_id',
      inboxes: 'viewer_id',
      inbox_entries: 'viewer_id',
      backfills: 'viewer_id',
      affinities: 'viewer_id',
      dismissals: 'viewer_id',
      impressions: 'viewer_id',
    },
    'short key': { links: 'short_key', click_totals: 'short_key' },
    'link list': { link_listings: 'list_id', link_taggings: 'list_id', link_tags: 'list_id' },
    'click subject': { click_periods: 'subject_id' },
    'click batch': { click_batches: 'id', uncounted_click_batches: 'id' },
  })
})

const foreignKey = (from, columns, to) =>
  `alter table ${from} add constraint x foreign key (${columns}) references ${to}`
const byAuthor = { extra: { key: 'author_id', group: 'author' } }

test.for([
  ['extra has no placement', 'create table extra (id bigint)'],
  ['schedules has a placement and no table', 'drop table schedules'],
  ['extra lacks its shard key author_id', 'create table extra (id bigint)', byAuthor],
  ['the shard key of extra may be null', 'create table extra (author_id text)', byAuthor],
  ["the shard key of extra differs in type from its group's", 'create table extra (author_id int not null)', byAuthor],
  ['x is unique without the shard key author_id', 'create unique index x on posts (id)'],
  [
    'x is unique without the shard key short_key',
    'create unique index x on click_totals (link_id) include (short_key)',
  ],
  ['x has text that is not COLLATE "C"', 'create index x on links (short_key, title)'],
  ['x has text that is not COLLATE "C"', 'create index x on users (display_name collate "C")'],
  ['x has text that is not COLLATE "C"', 'create index x on users (lower(display_name))'],
  ['x ties posts to users, which is placed differently', foreignKey('posts', 'author_id', 'users')],
  ['x ties users to profiles, which is placed differently', foreignKey('users', 'id', 'profiles')],
  [
    'x ties inbox_entries to posts, which is placed differently',
    foreignKey('inbox_entries', 'author_id, post_id', 'posts'),
  ],
  ['x does not pair the shard keys', foreignKey('post_keys', 'post_id, author_id', 'posts')],
  ['profiles must be placed before posts, which names it', foreignKey('posts', 'author_id', 'profiles')],
])('the check finds that %s, after: %s', async ([fault, change, more]) => {
  const url = await migratedUrl()
  await runSql(url, change)
  expect(await findSchemaFaults(url, { ...PLACEMENTS, ...more })).toEqual([fault])
})

test('a foreign key within a group, by the shard key, is allowed', async () => {
  const url = await migratedUrl()
  await runSql(url, foreignKey('post_keys', 'author_id, post_id', 'posts'))
  expect(await findSchemaFaults(url, PLACEMENTS)).toEqual([])
})
