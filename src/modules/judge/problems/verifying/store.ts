import type { SolutionCheck } from '../../../../contracts/judge/verification.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { SolutionCheckRow } from '../tables.ts'

type Db = Sql<JudgeTables>

export async function replaceChecks(db: Db, problemId: string, rows: SolutionCheckRow[]): Promise<void> {
  await db.deleteFrom('solution_checks').where('problem_id', '=', problemId).execute()
  await db.insertInto('solution_checks').values(rows).execute()
}

export function selectChecks(db: Db, problemId: string): Promise<SolutionCheckRow[]> {
  return db.selectFrom('solution_checks').selectAll().where('problem_id', '=', problemId).execute()
}

export function findOpenCheck(
  db: Db,
  column: 'id' | 'problem_id',
  value: string,
): Promise<SolutionCheckRow | undefined> {
  const query = db.selectFrom('solution_checks').selectAll().where(column, '=', value).where('is_done', '=', 0)
  return query.orderBy('id').limit(1).executeTakeFirst()
}

/** False if the check is done already, or a newer verification has replaced it. */
export async function updateOpenCheck(db: Db, id: string, report: SolutionCheck): Promise<boolean> {
  const update = db
    .updateTable('solution_checks')
    .set({ report: JSON.stringify(report), is_done: report.outcome ? 1 : 0 })
  return (await update.where('id', '=', id).where('is_done', '=', 0).returning('id').executeTakeFirst()) !== undefined
}
