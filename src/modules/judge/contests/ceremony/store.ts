import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'

type Db = Sql<JudgeTables>

/** Runs that count and have this verdict, or none. It goes by problem, whose index holds the verdict. */
export async function countRunsWith(db: Db, contestId: string, verdict: 'JE' | null): Promise<number> {
  const problems = db.selectFrom('contest_problems').select('id').where('contest_id', '=', contestId)
  const { count } = await db
    .selectFrom('contest_runs')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('contest_problem_id', 'in', problems)
    .where('verdict', verdict === null ? 'is' : '=', verdict)
    .where('is_ignored', '=', 0)
    .executeTakeFirstOrThrow()
  return Number(count)
}

export async function countUnansweredQuestions(db: Db, contestId: string): Promise<number> {
  const { count } = await db
    .selectFrom('contest_clarifications')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('contest_id', '=', contestId)
    .where('from_entrant_id', 'is not', null)
    .where('answered_at', 'is', null)
    .executeTakeFirstOrThrow()
  return Number(count)
}

/** By entrant: the id that the ICPC knows it by, or else the one that it was imported with. */
export async function selectOutsideIds(db: Db, entrantIds: string[]): Promise<Map<string, string | null>> {
  const entrants = db.selectFrom('contest_entrants').select(['id', 'icpc_id', 'external_id'])
  const rows = await entrants.where('id', 'in', entrantIds).execute()
  return new Map(rows.map(({ id, icpc_id, external_id }) => [id, icpc_id || external_id]))
}
