import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { type Expression, type ExpressionBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { RunState } from '../../../../contracts/judge/contests/jury.ts'
import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { ContestRow } from '../setup/tables.ts'

type Db = Sql<JudgeTables>
type Place = Pick<ContestRunRow, 'submitted_at' | 'id'>
type Runs = SelectQueryBuilder<JudgeTables, 'contest_runs', object>

/** The most runs that one query of a search looks at. */
export const SEARCHED_AT_ONCE = 2000

export interface RunCriteria {
  id?: string | null | undefined
  contest_problem_id?: string | null | undefined
  entrant_id?: string | null | undefined
  verdict?: Verdict | null | undefined
  language?: string | null | undefined
  state?: RunState | 'has_source' | 'judged_by_program' | undefined
}

export function findRun(db: Db, contestId: string, id: string): Promise<ContestRunRow | undefined> {
  const runs = db.selectFrom('contest_runs').selectAll().where('id', '=', id)
  return runs.where('contest_id', '=', contestId).executeTakeFirst()
}

export async function findRuns(db: Db, ids: string[]): Promise<Map<string, ContestRunRow>> {
  const runs = ids.length > 0 ? await db.selectFrom('contest_runs').selectAll().where('id', 'in', ids).execute() : []
  return new Map(runs.map((run) => [run.id, run]))
}

function isInState(
  eb: ExpressionBuilder<JudgeTables, 'contest_runs'>,
  state: NonNullable<RunCriteria['state']>,
  { freezes_at, thawed_at }: ContestRow,
): Expression<SqlBool> {
  const hasSource = eb('submission_id', 'is not', null)
  const conditions = {
    waiting: eb.and([eb('verdict', 'is', null), eb('is_ignored', '=', 0)]),
    judged: eb('verdict', 'is not', null),
    frozen: freezes_at === null || thawed_at !== null ? eb.lit(false) : eb('submitted_at', '>=', freezes_at),
    overridden: eb('is_overridden', '=', 1),
    ignored: eb('is_ignored', '=', 1),
    has_source: hasSource,
    judged_by_program: eb.and([hasSource, eb('is_overridden', '=', 0)]),
  }
  return conditions[state]
}

function comparedTo(operator: '<' | '>=', { submitted_at, id }: Place): Expression<SqlBool> {
  return sql<SqlBool>`(submitted_at, id) ${sql.raw(operator)} (${submitted_at}, ${id})`
}

/** Each of these three has an index in the runs' order. The caller has checked that they belong to the contest. */
function runsWithin(db: Db, contestId: string, { id, entrant_id }: RunCriteria): Runs {
  const runs = db.selectFrom('contest_runs').orderBy('submitted_at', 'desc').orderBy('id', 'desc')
  if (id) return runs.where('id', '=', id)
  return entrant_id ? runs.where('entrant_id', '=', entrant_id) : runs.where('contest_id', '=', contestId)
}

/** Newest first. However few match, it lets others run between its queries, so it has no place in a transaction. */
export async function searchRuns(
  db: Db,
  contest: ContestRow,
  criteria: RunCriteria,
  before: Place | undefined,
  limit: number,
): Promise<ContestRunRow[]> {
  const { state } = criteria
  const found: ContestRunRow[] = []
  for (let top = before; ; await yieldToOthers()) {
    let runs = runsWithin(db, contest.id, criteria)
    if (top) runs = runs.where(comparedTo('<', top))
    const bottom = await runs
      .select(['submitted_at', 'id'])
      .limit(1)
      .offset(SEARCHED_AT_ONCE - 1)
      .executeTakeFirst()
    if (bottom) runs = runs.where(comparedTo('>=', bottom))
    for (const column of ['contest_problem_id', 'entrant_id', 'verdict', 'language'] as const) {
      // As an expression, so that SQLite keeps to the index that bounds the query.
      if (criteria[column]) runs = runs.where(sql<SqlBool>`${sql.ref(column)} || '' = ${criteria[column]}`)
    }
    if (state) runs = runs.where((eb) => isInState(eb, state, contest))
    found.push(
      ...(await runs
        .selectAll()
        .limit(limit - found.length)
        .execute()),
    )
    if (!bottom || found.length === limit) return found
    top = bottom
  }
}

export async function setIgnored(db: Db, id: string, is_ignored: 0 | 1): Promise<void> {
  await db.updateTable('contest_runs').set({ is_ignored }).where('id', '=', id).execute()
}
