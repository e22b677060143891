import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** An account that was made for this contest. It is a member of an entrant, or on the staff. */
export interface ContestAccountRow {
  user_id: string
  contest_id: string
  /** Its id in a CLICS file. */
  external_id: string | null
  /** Its username in lower case, by which lists are ordered. */
  username_key: string
  /** Both its names, folded for search. */
  search_text: string
  /** Its password, encrypted with the installation's secret, so that a slip can be printed again. */
  sealed_password: string
}

/** A roster that is being written, slice by slice. Whatever it lists is taken away again unless it finishes. */
export interface RosterImportRow {
  contest_id: string
  id: string
  /** JSON lists. */
  user_ids: string
  entrant_ids: string
  group_ids: string
  is_abandoned: 0 | 1
}

export interface ContestAccountTables {
  contest_roster_imports: RosterImportRow
  contest_accounts: ContestAccountRow
}

export const placements: Placements<ContestAccountTables> = {
  contest_accounts: 'unsharded',
  contest_roster_imports: 'unsharded',
}

const accounts: Migration = {
  name: 'contest-accounts',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contest_accounts')
      .addColumn('user_id', key, (c) => c.primaryKey().notNull())
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('external_id', key)
      .addColumn('username_key', key, (c) => c.notNull())
      .addColumn('search_text', 'text', (c) => c.notNull())
      .addColumn('sealed_password', 'text', (c) => c.notNull())
      .addUniqueConstraint('contest_accounts_username', ['contest_id', 'username_key'])
      .addUniqueConstraint('contest_accounts_external_id', ['contest_id', 'external_id'])
      .execute()
    await schema
      .createTable('contest_roster_imports')
      .addColumn('contest_id', key, (c) => c.primaryKey().notNull().references('contests.id').onDelete('cascade'))
      .addColumn('id', key, (c) => c.notNull())
      .addColumn('user_ids', 'text', (c) => c.notNull())
      .addColumn('entrant_ids', 'text', (c) => c.notNull())
      .addColumn('group_ids', 'text', (c) => c.notNull())
      .addColumn('is_abandoned', 'smallint', (c) => c.notNull())
      .execute()
  },
}

export const migrations: Migration[] = [accounts]
