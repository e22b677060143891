import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** The revision of a change that has none yet. It sorts last, so it is after every reader's position. */
export const UNNUMBERED = Number.MAX_SAFE_INTEGER

export interface ChangeRow {
  id: string
  /**
   * Given after the commit, so no change ever appears behind a reader, and writers do not wait for each other. It is at
   * least the database's time, so it also grows across a failover that lost commits.
   */
  revision: number
  /** JSON: the `nameOf` each link. */
  names: string
}

export interface ChangeTables {
  link_changes: ChangeRow
  /** One row: the last revision that was given, and the last that was swept. */
  link_change_ends: { id: 1; numbered: number; swept: number }
}

export const placements: Placements<ChangeTables> = { link_changes: 'unsharded', link_change_ends: 'unsharded' }

export const migrations: Migration[] = [
  {
    name: 'changes',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('link_changes')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('revision', 'bigint', (c) => c.notNull())
        .addColumn('names', 'text', (c) => c.notNull())
        .execute()
      await schema.createIndex('link_changes_by_revision').on('link_changes').column('revision').execute()
      await schema
        .createTable('link_change_ends')
        .addColumn('id', 'smallint', (c) => c.primaryKey().notNull())
        .addColumn('numbered', 'bigint', (c) => c.notNull())
        .addColumn('swept', 'bigint', (c) => c.notNull())
        .execute()
    },
  },
]
