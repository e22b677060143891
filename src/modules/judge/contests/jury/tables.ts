import type { RulingKind } from '../../../../contracts/judge/contests/jury.ts'
import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** What the jury did to a run. Its judges cannot read the site's audit log, so they keep this too. */
export interface RulingRow {
  id: string
  run_id: string
  kind: RulingKind
  /** The run's result just before. */
  verdict_before: Verdict | null
  share_before: number | null
  subtask_shares_before: string | null
  was_overridden: 0 | 1
  verdict: Verdict | null
  share: number | null
  reason: string
  ruled_by: string
  created_at: number
}

/** What a contest adds to the row of `rejudges` that has the same id. */
export interface ContestRejudgeRow {
  id: string
  contest_id: string
  /** With the verdict, language and submission of its rejudge, these three are its filter. */
  contest_problem_id: string | null
  entrant_id: string | null
  includes_overridden: 0 | 1
  reason: string
  state: 'held' | 'applying' | 'applied' | 'cancelled'
  /** While it is applied: the run after which the next slice begins. */
  applied_after_id: string
  applied_count: number
  decided_by: string | null
  decided_at: number | null
}

export interface JuryTables {
  contest_rulings: RulingRow
  contest_rejudges: ContestRejudgeRow
}

export const placements: Placements<JuryTables> = { contest_rulings: 'unsharded', contest_rejudges: 'unsharded' }

const jury: Migration = {
  name: 'contest-jury',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contest_rulings')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('run_id', key, (c) => c.notNull().references('contest_runs.id').onDelete('cascade'))
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('verdict_before', key)
      .addColumn('share_before', 'double precision')
      .addColumn('subtask_shares_before', 'text')
      .addColumn('was_overridden', 'smallint', (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('share', 'double precision')
      .addColumn('reason', 'text', (c) => c.notNull())
      .addColumn('ruled_by', key, (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('contest_rulings_by_run').on('contest_rulings').columns(['run_id', 'id']).execute()
    await schema
      .createTable('contest_rejudges')
      .addColumn('id', key, (c) => c.primaryKey().notNull().references('rejudges.id').onDelete('cascade'))
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('contest_problem_id', key)
      .addColumn('entrant_id', key)
      .addColumn('includes_overridden', 'smallint', (c) => c.notNull())
      .addColumn('reason', 'text', (c) => c.notNull())
      .addColumn('state', key, (c) => c.notNull())
      .addColumn('applied_after_id', key, (c) => c.notNull())
      .addColumn('applied_count', 'integer', (c) => c.notNull())
      .addColumn('decided_by', key)
      .addColumn('decided_at', 'bigint')
      .execute()
    await schema
      .createIndex('contest_rejudges_by_contest')
      .on('contest_rejudges')
      .columns(['contest_id', 'id'])
      .execute()
  },
}

export const migrations: Migration[] = [jury]
