import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface SharerRow {
  author_id: string
  /** Null while it is not shared. Nothing from before this time is. */
  solves_since: number | null
  results_since: number | null
  /** The latest post of their solves. */
  digest_id: string | null
}

/** Outlasts its post, so that nothing is shared twice and a deleted post does not come back. */
export interface SharedItemRow {
  author_id: string
  /** A problem's or a contest's. */
  item_id: string
}

export interface ActivityTables {
  activity_sharers: SharerRow
  activity_items: SharedItemRow
}

export const placements: Placements<ActivityTables> = {
  activity_sharers: { key: 'author_id', group: 'author' },
  activity_items: { key: 'author_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'activity',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('activity_sharers')
        .addColumn('author_id', key, (c) => c.primaryKey().notNull())
        .addColumn('solves_since', 'bigint')
        .addColumn('results_since', 'bigint')
        .addColumn('digest_id', key)
        .execute()
      await schema
        .createTable('activity_items')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('item_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('activity_items_pk', ['author_id', 'item_id'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
