import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** An entrant's try at a problem. Scoreboards are derived from these alone. Their order is `submitted_at`, then `id`. */
export interface ContestRunRow {
  /** Its submission's id, where it has one. */
  id: string
  contest_id: string
  entrant_id: string
  contest_problem_id: string
  /** Null when it was imported with its verdict. */
  submission_id: string | null
  external_id: string | null
  language: string
  submitted_at: number
  /** Null while it is unjudged. */
  verdict: Verdict | null
  /** From 0 to 1: its share of the problem's full score. */
  share: number | null
  /** JSON: the share of the full score that each subtask gave, by name. Null where the problem has none. */
  subtask_shares: string | null
  judged_at: number | null
  /** The jury gave the verdict. */
  is_overridden: 0 | 1
  /** It counts for nothing, as if it had not been sent. */
  is_ignored: 0 | 1
}

export interface ContestRunTables {
  contest_runs: ContestRunRow
}

export const placements: Placements<ContestRunTables> = { contest_runs: 'unsharded' }

const runs: Migration = {
  name: 'contest-runs',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contest_runs')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('entrant_id', key, (c) => c.notNull().references('contest_entrants.id'))
      .addColumn('contest_problem_id', key, (c) => c.notNull().references('contest_problems.id'))
      .addColumn('submission_id', key, (c) => c.unique().references('submissions.id'))
      .addColumn('external_id', key)
      .addColumn('language', key, (c) => c.notNull())
      .addColumn('submitted_at', 'bigint', (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('share', 'double precision')
      .addColumn('subtask_shares', 'text')
      .addColumn('judged_at', 'bigint')
      .addColumn('is_overridden', 'smallint', (c) => c.notNull())
      .addColumn('is_ignored', 'smallint', (c) => c.notNull())
      .execute()
    const indexes = {
      contest_runs_by_contest: ['contest_id', 'submitted_at', 'id'],
      contest_runs_by_entrant: ['entrant_id', 'submitted_at', 'id'],
      contest_runs_by_problem_and_verdict: ['contest_problem_id', 'verdict', 'submitted_at', 'id'],
    }
    for (const [name, columns] of Object.entries(indexes)) {
      await schema.createIndex(name).on('contest_runs').columns(columns).execute()
    }
  },
}

export const migrations: Migration[] = [runs]
