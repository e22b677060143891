import { sql } from 'kysely'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import { createMonthlyTable, type MonthlyTable } from '../../../platform/db/monthly-table.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface AffinityRow {
  viewer_id: string
  author_id: string
  /** The viewer's likes and comments on this author's posts, weighted. */
  points: number
  engaged_at: number
}

/** A post that the viewer marked "not interested". */
export interface DismissalRow {
  viewer_id: string
  post_id: string
  author_id: string
  created_at: number
}

/** How all readers together take an author's posts. */
export interface StandingRow {
  author_id: string
  likes: number
  dismissals: number
}

export interface TrendRow {
  author_id: string
  post_id: string
  /** By others than the author. */
  likes: number
  /** Orders posts as their decayed likes do, at any time, so it changes only with `likes`. */
  heat: number
}

/** One page that was served. */
export interface ImpressionRow {
  viewer_id: string
  shown_at: number
  /** The same for every page of a scroll. */
  session_id: string
  /** Of the page's first post in the scroll, from 0. The others follow it. */
  position: number
  ranker: string
  /** Public ids, with a space between them. */
  posts: string
  /** The first letter of each post's source. */
  sources: string
}

export interface RankingTables {
  affinities: AffinityRow
  dismissals: DismissalRow
  standings: StandingRow
  trends: TrendRow
  impressions: ImpressionRow
}

export const IMPRESSIONS: MonthlyTable = { name: 'impressions', time: 'shown_at' }
export const IMPRESSIONS_KEPT_MS = 14 * DAY_MS

export const placements: Placements<RankingTables> = {
  affinities: { key: 'viewer_id', group: 'viewer' },
  dismissals: { key: 'viewer_id', group: 'viewer' },
  impressions: { key: 'viewer_id', group: 'viewer' },
  standings: { key: 'author_id', group: 'author' },
  trends: { key: 'author_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'ranking',
    oldestVersion: '0.1.0',
    async up(db, { key, clustered }) {
      const { schema } = db
      await schema
        .createTable('affinities')
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('points', 'integer', (c) => c.notNull())
        .addColumn('engaged_at', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('affinities_pk', ['viewer_id', 'author_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('affinities_by_age').on('affinities').column('engaged_at').execute()

      await schema
        .createTable('dismissals')
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('dismissals_pk', ['viewer_id', 'post_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('dismissals_by_age').on('dismissals').column('created_at').execute()

      await schema
        .createTable('standings')
        .addColumn('author_id', key, (c) => c.primaryKey().notNull())
        .addColumn('likes', 'bigint', (c) => c.notNull())
        .addColumn('dismissals', 'bigint', (c) => c.notNull())
        .modifyEnd(clustered)
        .execute()

      await schema
        .createTable('trends')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('likes', 'integer', (c) => c.notNull())
        .addColumn('heat', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('trends_pk', ['author_id', 'post_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('trends_by_heat').on('trends').column('heat').execute()

      await createMonthlyTable(db, IMPRESSIONS, (table) =>
        table
          .addColumn('viewer_id', key, (c) => c.notNull())
          .addColumn('shown_at', 'bigint', (c) => c.notNull())
          .addColumn('session_id', key, (c) => c.notNull())
          .addColumn('position', 'integer', (c) => c.notNull())
          .addColumn('ranker', 'text', (c) => c.notNull())
          .addColumn('posts', 'text', (c) => c.notNull())
          .addColumn('sources', 'text', (c) => c.notNull()),
      )
      await schema.createIndex('impressions_by_viewer').on('impressions').columns(['viewer_id', 'shown_at']).execute()
      await schema.createIndex('impressions_by_age').on('impressions').column('shown_at').execute()

      await schema
        .createIndex('posts_public')
        .on('posts')
        .column('id')
        .where(sql.ref('deleted_at'), 'is', null)
        .where(sql.ref('visibility'), '=', 'public')
        .execute()
    },
  },
]
