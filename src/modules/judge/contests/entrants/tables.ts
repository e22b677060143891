import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** One row of the scoreboard: a person or a team. */
export interface EntrantRow {
  id: string
  contest_id: string
  external_id: string | null
  /** Its id in the ICPC's registration system, for `results.tsv`. */
  icpc_id: string | null
  name: string
  /** Its name and its organisation's, folded for search. */
  search_text: string
  organisation_id: string | null
  is_official: 0 | 1
  /** A hidden entrant is on no scoreboard. */
  is_hidden: 0 | 1
  /** Likewise, and it may not submit. Its runs are kept. */
  disqualified_at: number | null
  disqualification_reason: string | null
  room: string
  seat: string
  /** Lets its holder join the team. */
  join_code: string | null
  created_at: number
}

export interface MemberRow {
  contest_id: string
  user_id: string
  entrant_id: string
}

/** A group or a site, which has standings of its own. */
export interface GroupRow {
  id: string
  contest_id: string
  external_id: string | null
  name: string
}

export interface OrganisationRow extends GroupRow {
  formal_name: string | null
  /** ISO 3166-1 alpha-3. */
  country: string | null
}

export interface EntrantTables {
  contest_entrants: EntrantRow
  contest_members: MemberRow
  contest_groups: GroupRow
  contest_group_entrants: { entrant_id: string; group_id: string }
  contest_organisations: OrganisationRow
}

export const placements: Placements<EntrantTables> = {
  contest_entrants: 'unsharded',
  contest_members: 'unsharded',
  contest_groups: 'unsharded',
  contest_group_entrants: 'unsharded',
  contest_organisations: 'unsharded',
}

const entrants: Migration = {
  name: 'contest-entrants',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    const named = (table: string) =>
      schema
        .createTable(table)
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
        .addColumn('external_id', key)
        .addColumn('name', key, (c) => c.notNull())
        .addUniqueConstraint(`${table}_external_id`, ['contest_id', 'external_id'])
    await named('contest_groups').execute()
    await named('contest_organisations').addColumn('formal_name', 'text').addColumn('country', 'text').execute()
    await named('contest_entrants')
      .addColumn('icpc_id', 'text')
      .addColumn('search_text', 'text', (c) => c.notNull())
      .addColumn('organisation_id', key, (c) => c.references('contest_organisations.id').onDelete('set null'))
      .addColumn('is_official', 'smallint', (c) => c.notNull())
      .addColumn('is_hidden', 'smallint', (c) => c.notNull())
      .addColumn('disqualified_at', 'bigint')
      .addColumn('disqualification_reason', 'text')
      .addColumn('room', 'text', (c) => c.notNull())
      .addColumn('seat', 'text', (c) => c.notNull())
      .addColumn('join_code', key, (c) => c.unique())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema
      .createTable('contest_members')
      .addColumn('contest_id', key, (c) => c.notNull())
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('entrant_id', key, (c) => c.notNull().references('contest_entrants.id').onDelete('cascade'))
      .addPrimaryKeyConstraint('contest_members_key', ['user_id', 'contest_id'])
      .execute()
    await schema
      .createTable('contest_group_entrants')
      .addColumn('entrant_id', key, (c) => c.notNull().references('contest_entrants.id').onDelete('cascade'))
      .addColumn('group_id', key, (c) => c.notNull().references('contest_groups.id').onDelete('cascade'))
      .addPrimaryKeyConstraint('contest_group_entrants_key', ['entrant_id', 'group_id'])
      .execute()
    const indexes = [
      ['contest_entrants', 'contest_id', 'id'],
      ['contest_entrants', 'organisation_id'],
      ['contest_organisations', 'contest_id', 'name'],
      ['contest_members', 'entrant_id'],
      ['contest_members', 'contest_id', 'user_id'],
      ['contest_group_entrants', 'group_id', 'entrant_id'],
    ] as const
    for (const [table, ...columns] of indexes) {
      await schema.createIndex(`${table}_by_${columns[0]}`).on(table).columns(columns).execute()
    }
  },
}

export const migrations: Migration[] = [entrants]
