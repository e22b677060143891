import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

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

export interface DeliveryTables {
  inboxes: InboxRow
  inbox_entries: InboxEntryRow
}

export const placements: Placements<DeliveryTables> = {
  inboxes: { key: 'viewer_id', group: 'viewer' },
  inbox_entries: { key: 'viewer_id', group: 'viewer' },
}

export const migrations: Migration[] = [
  {
    name: 'delivery',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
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
