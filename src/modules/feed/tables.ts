import { sql } from 'kysely'
import type { Visibility } from '../../contracts/feed.ts'
import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'

export interface PostRow {
  author_id: string
  /** Sorts by time, so it is the order of every list. The public id also carries the author. */
  id: string
  /** Empty in a tombstone. */
  text: string
  visibility: Visibility
  version: number
  created_at: number
  deleted_at: number | null
  /** The last follower that the fan-out has reached. Empty before its first slice. */
  delivery_position: string
  /** Null while some follower's inbox may lack the post. Readers pull it meanwhile. */
  delivered_at: number | null
}

export interface PostKeyRow {
  author_id: string
  idempotency_key: string
  post_id: string
  request_hash: string
}

export interface FollowRow {
  follower_id: string
  author_id: string
  /** New for each follow, so that work for an earlier one cannot pass for this one. Sorts by time. */
  id: string
}

export interface FollowingRow extends FollowRow {
  /** Null until the author's earlier posts are in the follower's inbox. The reader pulls them meanwhile. */
  backfilled_at: number | null
}

export type Counts = Record<'follower_count' | 'following_count' | `${Visibility}_post_count`, number>

/** Made when it is first needed. */
export interface ProfileRow extends Counts {
  user_id: string
}

export interface InboxRow {
  viewer_id: string
  /** The inbox is complete only for posts after this id. Empty while nothing was ever cut off. */
  floor_id: string
  /** Never less than the number of entries: a push raises it, and a trim makes it exact. */
  size_bound: number
}

export interface InboxEntryRow {
  viewer_id: string
  post_id: string
  author_id: string
}

export interface FeedTables {
  posts: PostRow
  post_keys: PostKeyRow
  following: FollowingRow
  followers: FollowRow
  profiles: ProfileRow
  inboxes: InboxRow
  inbox_entries: InboxEntryRow
}

export const placements: Placements<FeedTables> = {
  posts: { key: 'author_id', group: 'author' },
  post_keys: { key: 'author_id', group: 'author' },
  followers: { key: 'author_id', group: 'author' },
  profiles: { key: 'user_id', group: 'author' },
  following: { key: 'follower_id', group: 'viewer' },
  inboxes: { key: 'viewer_id', group: 'viewer' },
  inbox_entries: { key: 'viewer_id', group: 'viewer' },
}

export const migrations: Migration[] = [
  {
    name: 'feed',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('posts')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('visibility', key, (c) => c.notNull())
        .addColumn('version', 'integer', (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('deleted_at', 'bigint')
        .addColumn('delivery_position', key, (c) => c.notNull())
        .addColumn('delivered_at', 'bigint')
        .addColumn('text', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('posts_pk', ['author_id', 'id'])
        .execute()
      await schema
        .createIndex('posts_live')
        .on('posts')
        .columns(['author_id', 'id', 'visibility'])
        .where(sql.ref('deleted_at'), 'is', null)
        .execute()
      await schema
        .createIndex('posts_undelivered')
        .on('posts')
        .columns(['author_id', 'id'])
        .where(sql.ref('delivered_at'), 'is', null)
        .execute()

      await schema
        .createTable('post_keys')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('idempotency_key', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('request_hash', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('post_keys_pk', ['author_id', 'idempotency_key'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('post_keys_by_age').on('post_keys').column('post_id').execute()

      await schema
        .createTable('following')
        .addColumn('follower_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('backfilled_at', 'bigint')
        .addPrimaryKeyConstraint('following_pk', ['follower_id', 'author_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('following_by_age').on('following').columns(['follower_id', 'id']).execute()

      await schema
        .createTable('followers')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('follower_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('followers_pk', ['author_id', 'follower_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('followers_by_age').on('followers').columns(['author_id', 'id']).execute()

      await schema
        .createTable('profiles')
        .addColumn('user_id', key, (c) => c.primaryKey().notNull())
        .addColumn('follower_count', 'integer', (c) => c.notNull())
        .addColumn('following_count', 'integer', (c) => c.notNull())
        .addColumn('public_post_count', 'integer', (c) => c.notNull())
        .addColumn('followers_post_count', 'integer', (c) => c.notNull())
        .addColumn('private_post_count', 'integer', (c) => c.notNull())
        .modifyEnd(clustered)
        .execute()

      await schema
        .createTable('inboxes')
        .addColumn('viewer_id', key, (c) => c.primaryKey().notNull())
        .addColumn('floor_id', key, (c) => c.notNull())
        .addColumn('size_bound', 'integer', (c) => c.notNull())
        .modifyEnd(clustered)
        .execute()

      await schema
        .createTable('inbox_entries')
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('inbox_entries_pk', ['viewer_id', 'post_id'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
