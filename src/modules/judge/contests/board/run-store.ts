import { sql } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import { prepared } from '../../../../platform/db/prepared.ts'
import type { JudgeTables } from '../../tables.ts'

type Db = Sql<JudgeTables>

const FACTS = ['id', 'entrant_id', 'contest_problem_id', 'submitted_at', 'verdict', 'share', 'subtask_shares'] as const

/** Entrant by entrant. */
export const selectRunsOfEntrants = prepared((db: Db, $: { entrantIds: string[]; limit: number }) =>
  db
    .selectFrom('contest_runs')
    .select(FACTS)
    .where('entrant_id', 'in', $.entrantIds)
    .where('is_ignored', '=', 0)
    .orderBy('entrant_id')
    .orderBy('submitted_at')
    .orderBy('id')
    .limit($.limit),
)

export const selectLaterRuns = prepared(
  (db: Db, $: { entrant_id: string; submitted_at: number; id: string; limit: number }) =>
    db
      .selectFrom('contest_runs')
      .select(FACTS)
      .where('entrant_id', '=', $.entrant_id)
      .where(sql<boolean>`(submitted_at, id) > (${$.submitted_at}, ${$.id})`)
      .where('is_ignored', '=', 0)
      .orderBy('submitted_at')
      .orderBy('id')
      .limit($.limit),
)

/**
 * Of each problem, the earliest accepted run, unless a rival's earlier one is still pending. It is one statement, so
 * that a verdict cannot land between the two questions. It has no join, for which PostgreSQL would read every run.
 */
export const selectFirstSolves = prepared((db: Db, $: { contestId: string; fromMs: number; untilMs: number }) => {
  const contenders = db
    .selectFrom('contest_runs as run')
    .select('run.id')
    .where('run.contest_problem_id', '=', sql.ref<string>('problem.id'))
    .where('run.submitted_at', '>=', $.fromMs)
    .where('run.is_ignored', '=', 0)
    .where((eb) =>
      eb(
        eb
          .selectFrom('contest_entrants as entrant')
          .select('entrant.is_official')
          .whereRef('entrant.id', '=', 'run.entrant_id')
          .where('entrant.is_hidden', '=', 0)
          .where('entrant.disqualified_at', 'is', null),
        '=',
        1,
      ),
    )
  const earliest = contenders
    .where('run.verdict', '=', 'AC')
    .where('run.submitted_at', '<', $.untilMs)
    .orderBy('run.submitted_at')
    .orderBy('run.id')
    .limit(1)
  const earlier = contenders
    .where(sql<boolean>`(run.submitted_at, run.id) < (solve.submitted_at, solve.id)`)
    .where('run.entrant_id', '<>', sql.ref<string>('solve.entrant_id'))
    .orderBy('run.submitted_at')
    .limit(1)
  const solve = db
    .selectFrom('contest_runs as solve')
    .where('solve.id', '=', earliest)
    .where(earlier.where('run.verdict', 'is', null), 'is', null)
    .where(earlier.where('run.verdict', '=', 'JE'), 'is', null)
  return db
    .selectFrom('contest_problems as problem')
    .select('problem.id as problemId')
    .select([solve.select('solve.entrant_id').as('entrantId'), solve.select('solve.id').as('runId')])
    .where('problem.contest_id', '=', $.contestId)
})
