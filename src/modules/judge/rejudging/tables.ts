import type { RejudgeOutcome } from '../../../contracts/judge/rejudges.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface RejudgeRow {
  id: string
  started_by: string
  /** If set, its judgings are held, and it belongs to that contest's jury, who keep its filter. */
  contest_id: string | null
  /** If set, it covers the work for that assignment, and belongs to its staff. No other covers any. */
  assignment_id: string | null
  /** These five are its filter. Without a problem, it is for admins only. */
  problem_id: string | null
  submission_id: string | null
  author_id: string | null
  verdict: Verdict | null
  language: string | null
  /** The newest submission that matched at the start. Later ones are left alone. */
  last_id: string
  /** The submission after which the next slice begins. Null once all are queued. */
  after_id: string | null
  queued_count: number
  /** How many matched at the start, and `queued_count` once all are queued. */
  total_count: number
  created_at: number
  cancelled_at: number | null
}

export interface RejudgeItemRow {
  judging_id: string
  rejudge_id: string
  submission_id: string
  /** What counted when it was queued. */
  judging_before_id: string
  verdict_before: Verdict | null
  score_before: number | null
  outcome: RejudgeOutcome
}

/** Counts the items that have ended, so that progress costs the same however large the rejudge is. */
export interface RejudgeTallyRow {
  rejudge_id: string
  outcome: Exclude<RejudgeOutcome, 'pending'>
  /** Empty for none, as a key holds no null. */
  verdict_before: Verdict | ''
  verdict_after: Verdict
  count: number
}

export interface RejudgeTables {
  rejudges: RejudgeRow
  rejudge_items: RejudgeItemRow
  rejudge_tallies: RejudgeTallyRow
}

export const placements: Placements<RejudgeTables> = {
  rejudges: 'unsharded',
  rejudge_items: 'unsharded',
  rejudge_tallies: 'unsharded',
}

const rejudges: Migration = {
  name: 'rejudges',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('rejudges')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('started_by', key, (c) => c.notNull())
      .addColumn('contest_id', key)
      .addColumn('assignment_id', key)
      .addColumn('problem_id', key, (c) => c.references('problems.id').onDelete('cascade'))
      .addColumn('submission_id', key)
      .addColumn('author_id', key)
      .addColumn('verdict', key)
      .addColumn('language', key)
      .addColumn('last_id', key, (c) => c.notNull())
      .addColumn('after_id', key)
      .addColumn('queued_count', 'integer', (c) => c.notNull())
      .addColumn('total_count', 'integer', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('cancelled_at', 'bigint')
      .execute()
    await schema.createIndex('rejudges_by_problem').on('rejudges').columns(['problem_id', 'id']).execute()
    await schema.createIndex('rejudges_by_assignment').on('rejudges').columns(['assignment_id', 'id']).execute()
    await schema
      .createTable('rejudge_items')
      .addColumn('judging_id', key, (c) => c.primaryKey().notNull().references('judgings.id').onDelete('cascade'))
      .addColumn('rejudge_id', key, (c) => c.notNull().references('rejudges.id').onDelete('cascade'))
      .addColumn('submission_id', key, (c) => c.notNull())
      .addColumn('judging_before_id', key, (c) => c.notNull())
      .addColumn('verdict_before', key)
      .addColumn('score_before', 'double precision')
      .addColumn('outcome', key, (c) => c.notNull())
      .addUniqueConstraint('rejudge_items_once', ['rejudge_id', 'submission_id'])
      .execute()
    await schema
      .createIndex('rejudge_items_by_outcome')
      .on('rejudge_items')
      .columns(['rejudge_id', 'outcome', 'submission_id'])
      .execute()
    await schema
      .createTable('rejudge_tallies')
      .addColumn('rejudge_id', key, (c) => c.notNull().references('rejudges.id').onDelete('cascade'))
      .addColumn('outcome', key, (c) => c.notNull())
      .addColumn('verdict_before', key, (c) => c.notNull())
      .addColumn('verdict_after', key, (c) => c.notNull())
      .addColumn('count', 'integer', (c) => c.notNull())
      .addPrimaryKeyConstraint('rejudge_tallies_key', ['rejudge_id', 'outcome', 'verdict_before', 'verdict_after'])
      .execute()
  },
}

export const migrations: Migration[] = [rejudges]
