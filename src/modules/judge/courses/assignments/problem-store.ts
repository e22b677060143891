import { sql } from 'kysely'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { AssignmentProblemRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function selectTriedPlaceIds(db: Db, assignmentId: string): Promise<Set<string>> {
  const rows = await db
    .selectFrom('assignment_problems as placed')
    .select('id')
    .where('assignment_id', '=', assignmentId)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('assignment_tries as try').select('try.id').whereRef('assignment_problem_id', '=', 'placed.id'),
      ),
    )
    .execute()
  return new Set(rows.map(({ id }) => id))
}

/** Makes `places` the assignment's only ones. The labels are set aside first, so that two of them can be swapped. */
export async function replacePlaces(db: Db, assignmentId: string, places: AssignmentProblemRow[]): Promise<void> {
  const all = db.deleteFrom('assignment_problems').where('assignment_id', '=', assignmentId)
  const kept = places.map(({ id }) => id)
  await (kept.length > 0 ? all.where('id', 'not in', kept) : all).execute()
  if (kept.length === 0) return
  await db.updateTable('assignment_problems').set({ label: sql`'~' || id` }).where('id', 'in', kept).execute()
  await db
    .insertInto('assignment_problems')
    .values(places)
    .onConflict((c) =>
      c.column('id').doUpdateSet((eb) => ({
        position: eb.ref('excluded.position'),
        label: eb.ref('excluded.label'),
        weight: eb.ref('excluded.weight'),
        is_borrowed: eb.ref('excluded.is_borrowed'),
      })),
    )
    .execute()
}

export async function isPlacedInAssignment(db: Db, problemId: string): Promise<boolean> {
  const query = db.selectFrom('assignment_problems').select('id').where('problem_id', '=', problemId).limit(1)
  return (await query.executeTakeFirst()) !== undefined
}

/** Whether a draft, an assignment that has yet to open, held results or an unreleased exam need this hidden problem to stay so. */
export async function isKeptForAssignment(db: Db, problemId: string, nowMs: number): Promise<boolean> {
  const query = db
    .selectFrom('assignment_problems as placed')
    .innerJoin('assignments', 'assignments.id', 'placed.assignment_id')
    .select('placed.id')
    .where('problem_id', '=', problemId)
    .where('is_borrowed', '=', 0)
    .where((eb) =>
      eb.or([
        eb('is_published', '=', 0),
        eb('opens_at', '>', nowMs),
        eb('is_exam', '=', 1).and('problems_released_at', 'is', null),
        eb('holds_results', '=', 1).and('results_released_at', 'is', null),
      ]),
    )
  return (await query.limit(1).executeTakeFirst()) !== undefined
}

/**
 * For a public problem that is being hidden, perhaps to rework it for an exam: homework that has closed for everyone,
 * and exams whose problems were released, lose it as if they had borrowed it.
 */
export async function recallFromClosedAssignments(db: Db, problemId: string, nowMs: number): Promise<void> {
  const isPast = sql<boolean>`(${nowMs} - assignments.due_at) / ${sql.lit(MINUTE_MS)} > late_minutes and not exists (
    select 1 from assignment_extensions as own
    where own.assignment_id = assignments.id and (${nowMs} - own.due_at) / ${sql.lit(MINUTE_MS)} <= late_minutes
  )`
  const closed = db
    .selectFrom('assignments')
    .select('id')
    .where('id', 'in', db.selectFrom('assignment_problems').select('assignment_id').where('problem_id', '=', problemId))
    .where('is_published', '=', 1)
    .where((eb) => eb.or([eb('is_exam', '=', 0).and(isPast), eb('problems_released_at', 'is not', null)]))
  const recall = db.updateTable('assignment_problems').set({ is_borrowed: 1 }).where('problem_id', '=', problemId)
  await recall.where('assignment_id', 'in', closed).execute()
}
