import { sql } from 'kysely'
import type { Visibility } from '../../../contracts/feed/posts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface PostRow {
  author_id: string
  /** Sorts by time, so it is the order of every list. The public id also carries the author. */
  id: string
  /** Empty in a tombstone. */
  text: string
  visibility: Visibility
  version: number
  created_at: number
  edited_at: number | null
  deleted_at: number | null
  subject: string | null
  /** Only a post with a subject is one. */
  is_spoiler: 0 | 1
  /** These three are JSON, or null when there is none. They are here so that one row shows a post. */
  metadata: string | null
  mentions: string | null
  media: string | null
  /** JSON: a `CardSource`. No request sets it, so nobody can claim a solve or a place. */
  card: string | null
  like_count: number
  comment_count: number
}

export interface PostKeyRow {
  author_id: string
  idempotency_key: string
  post_id: string
  request_hash: string
}

export interface PostTables {
  posts: PostRow
  post_keys: PostKeyRow
}

export const placements: Placements<PostTables> = {
  posts: { key: 'author_id', group: 'author' },
  post_keys: { key: 'author_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'posts',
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
        .addColumn('like_count', 'integer', (c) => c.notNull().defaultTo(0))
        .addColumn('comment_count', 'integer', (c) => c.notNull().defaultTo(0))
        .addColumn('edited_at', 'bigint')
        .addColumn('subject', key)
        .addColumn('is_spoiler', 'smallint', (c) => c.notNull().defaultTo(0))
        .addColumn('card', 'text')
        .addColumn('mentions', 'text')
        .addColumn('media', 'text')
        .addColumn('metadata', 'text')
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
        .createTable('post_keys')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('idempotency_key', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('request_hash', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('post_keys_pk', ['author_id', 'idempotency_key'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('post_keys_by_age').on('post_keys').column('post_id').execute()
    },
  },
]
