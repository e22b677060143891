import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** Outlives its post, so that a repeated import does not bring a deleted one back. */
export interface ImportedPostRow {
  author_id: string
  external_id: string
  post_id: string
}

export interface ServiceTables {
  imported_posts: ImportedPostRow
}

export const placements: Placements<ServiceTables> = {
  imported_posts: { key: 'author_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'service',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('imported_posts')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('external_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('imported_posts_pk', ['author_id', 'external_id'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
