import type { Generated } from 'kysely'
import type {
  ContestEntry,
  ContestRules,
  IoiScoring,
  StaffRole,
} from '../../../../contracts/judge/contests/contests.ts'
import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export interface ContestRow {
  id: string
  /** Null when a command imported it: admins organise it. */
  owner_id: string | null
  /** Its id in the system that it came from. */
  external_id: string | null
  /** A digest of the feed that it was imported from. */
  import_key: string | null
  title: string
  /** The title, folded for search. */
  search_text: string
  description: string
  rules: ContestRules
  ioi_scoring: IoiScoring
  entry: ContestEntry
  /** Lets its holder enter a contest by invitation. */
  invitation_code: string | null
  is_published: 0 | 1
  starts_at: number
  /** The first moment that is too late for a run. */
  ends_at: number
  freezes_at: number | null
  thawed_at: number | null
  finalized_at: number | null
  penalty_minutes: number
  /** JSON: the verdicts that cost nothing and are no try. */
  free_verdicts: string
  /** JSON: a list of language ids. Null allows all. */
  languages: string | null
  max_team_size: number
  opens_for_practice: 0 | 1
  gold_medals: number
  silver_medals: number
  bronze_medals: number
  /** Rises whenever every row of the scoreboard may have changed. */
  board_epoch: number
  created_at: number
}

export interface ContestProblemRow {
  id: string
  contest_id: string
  /** Null in an imported contest, whose feed holds no statements or tests. */
  problem_id: string | null
  external_id: string | null
  position: number
  label: string
  /** Stands in for the problem's own while there is no problem. */
  title: string
  color: string | null
  weight: number
}

export interface StaffRow {
  contest_id: string
  user_id: string
  role: StaffRole
}

export interface SetupTables {
  contests: ContestRow
  contest_problems: ContestProblemRow & {
    /**
     * It was placed, while public, by someone who does not manage it, or was hidden again after the end. The contest
     * has no right to its secrets.
     */
    is_borrowed: Generated<0 | 1>
  }
  contest_staff: StaffRow
}

export const placements: Placements<SetupTables> = {
  contests: 'unsharded',
  contest_problems: 'unsharded',
  contest_staff: 'unsharded',
}

const contests: Migration = {
  name: 'contests',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contests')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('owner_id', key)
      .addColumn('external_id', key)
      .addColumn('import_key', key, (c) => c.unique())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('search_text', 'text', (c) => c.notNull())
      .addColumn('description', 'text', (c) => c.notNull())
      .addColumn('rules', key, (c) => c.notNull())
      .addColumn('ioi_scoring', key, (c) => c.notNull())
      .addColumn('entry', key, (c) => c.notNull())
      .addColumn('invitation_code', key)
      .addColumn('is_published', 'smallint', (c) => c.notNull())
      .addColumn('starts_at', 'bigint', (c) => c.notNull())
      .addColumn('ends_at', 'bigint', (c) => c.notNull())
      .addColumn('freezes_at', 'bigint')
      .addColumn('thawed_at', 'bigint')
      .addColumn('finalized_at', 'bigint')
      .addColumn('penalty_minutes', 'integer', (c) => c.notNull())
      .addColumn('free_verdicts', 'text', (c) => c.notNull())
      .addColumn('languages', 'text')
      .addColumn('max_team_size', 'integer', (c) => c.notNull())
      .addColumn('opens_for_practice', 'smallint', (c) => c.notNull())
      .addColumn('gold_medals', 'integer', (c) => c.notNull())
      .addColumn('silver_medals', 'integer', (c) => c.notNull())
      .addColumn('bronze_medals', 'integer', (c) => c.notNull())
      .addColumn('board_epoch', 'integer', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('contests_by_start').on('contests').columns(['starts_at', 'id']).execute()
    await schema
      .createTable('contest_problems')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('problem_id', key, (c) => c.references('problems.id'))
      .addColumn('external_id', key)
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('label', key, (c) => c.notNull())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('color', 'text')
      .addColumn('weight', 'integer', (c) => c.notNull())
      .addColumn('is_borrowed', 'smallint', (c) => c.notNull().defaultTo(0))
      .addUniqueConstraint('contest_problems_label', ['contest_id', 'label'])
      .addUniqueConstraint('contest_problems_once', ['problem_id', 'contest_id'])
      .execute()
    await schema
      .createTable('contest_staff')
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('role', key, (c) => c.notNull())
      .addPrimaryKeyConstraint('contest_staff_key', ['contest_id', 'user_id'])
      .execute()
    await schema.createIndex('contest_staff_by_user').on('contest_staff').column('user_id').execute()
  },
}

export const migrations: Migration[] = [contests]
