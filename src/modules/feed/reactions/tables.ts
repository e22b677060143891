import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface ReactionRow {
  /** The post's author, on whose shard its reactions live. */
  author_id: string
  post_id: string
  /** Sorts by time. */
  id: string
  /** Who reacted. */
  user_id: string
}

export interface CommentRow extends ReactionRow {
  idempotency_key: string | null
  created_at: number
  /** JSON, or null when there is none. */
  mentions: string | null
  text: string
}

export interface ReactionTables {
  likes: ReactionRow
  comments: CommentRow
}

export const placements: Placements<ReactionTables> = {
  likes: { key: 'author_id', group: 'author' },
  comments: { key: 'author_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'reactions',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('likes')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('user_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('likes_pk', ['author_id', 'post_id', 'user_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('likes_by_age').on('likes').columns(['author_id', 'post_id', 'id']).execute()

      await schema
        .createTable('comments')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('user_id', key, (c) => c.notNull())
        .addColumn('idempotency_key', key)
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('mentions', 'text')
        .addColumn('text', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('comments_pk', ['author_id', 'post_id', 'id'])
        .addUniqueConstraint('comments_by_key', ['author_id', 'post_id', 'user_id', 'idempotency_key'])
        .execute()
      for (const table of ['likes', 'comments']) {
        await schema.createIndex(`${table}_by_user`).on(table).columns(['user_id', 'id']).execute()
      }
    },
  },
]
