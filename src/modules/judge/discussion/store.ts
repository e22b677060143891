import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { ContestRow } from '../contests/setup/tables.ts'
import { isResultHeld } from '../courses/working/held-results.ts'
import type { Loan } from '../problems/tables.ts'
import type { JudgeTables } from '../tables.ts'

type Db = Sql<JudgeTables>

/** A problem's place in a contest or an assignment, as one viewer stands to it. */
export interface Use extends Loan {
  problem_id: string
  isRunning: boolean
  /** By a role on its staff. */
  isJury: boolean
}

interface Asking {
  problemIds: string[]
  /** Empty for a guest. */
  viewerId: string
  nowMs: number
}

/** In the contests that run now, and in those that the viewer owns or judges. */
export async function selectContestUses(
  db: Db,
  { problemIds, viewerId, nowMs }: Asking,
): Promise<(Use & Pick<ContestRow, 'owner_id'>)[]> {
  const rows = await db
    .selectFrom('contest_problems as placed')
    .innerJoin('contests', 'contests.id', 'placed.contest_id')
    .leftJoin('contest_staff as staff', (join) =>
      join.onRef('staff.contest_id', '=', 'contests.id').on('staff.user_id', '=', viewerId),
    )
    .select(['problem_id', 'is_borrowed', 'owner_id', 'is_published', 'starts_at', 'ends_at', 'staff.role'])
    .where('problem_id', 'in', problemIds)
    .where((eb) =>
      eb.or([
        eb('starts_at', '<=', nowMs).and('ends_at', '>', nowMs),
        eb('owner_id', '=', viewerId),
        eb('staff.role', 'is not', null),
      ]),
    )
    .execute()
  return rows.map((row) => ({
    ...{ problem_id: row.problem_id as string, is_borrowed: row.is_borrowed, owner_id: row.owner_id },
    isRunning: row.is_published === 1 && row.starts_at <= nowMs && nowMs < row.ends_at,
    isJury: row.role !== null && row.role !== 'runner',
  }))
}

/** In exams, and in what the viewer teaches. An exam runs from its first sitting to the end of the longest extra time. */
export async function selectAssignmentUses(db: Db, { problemIds, viewerId, nowMs }: Asking): Promise<Use[]> {
  const rows = await db
    .selectFrom('assignment_problems as placed')
    .innerJoin('assignments', 'assignments.id', 'placed.assignment_id')
    .leftJoin('course_members as staff', (join) =>
      join
        .onRef('staff.course_id', '=', 'assignments.course_id')
        .on('staff.user_id', '=', viewerId)
        .on('staff.role', '!=', 'student'),
    )
    .select(['problem_id', 'is_borrowed', 'is_exam', 'is_published', 'opens_at', 'due_at', 'staff.role'])
    .select((eb) => {
      const sittings = eb
        .selectFrom('exam_sittings as sitting')
        .whereRef('sitting.assignment_id', '=', 'assignments.id')
      const extras = eb.selectFrom('assignment_extensions as own').whereRef('own.assignment_id', '=', 'assignments.id')
      return [
        sittings.select(({ fn }) => fn.min('sitting.opens_at').as('at')).as('first_opens_at'),
        sittings.select(({ fn }) => fn.max('sitting.due_at').as('at')).as('last_due_at'),
        extras.select(({ fn }) => fn.max('own.extra_minutes').as('minutes')).as('extra_minutes'),
      ]
    })
    .where('problem_id', 'in', problemIds)
    .where((eb) => eb('is_exam', '=', 1).or('staff.role', 'is not', null))
    .execute()
  return rows.map(({ problem_id, is_borrowed, role, opens_at, due_at, ...row }) => {
    const opensAtMs = Math.min(opens_at, row.first_opens_at ?? opens_at)
    const endsAtMs = Math.max(due_at, row.last_due_at ?? due_at) + (row.extra_minutes ?? 0) * MINUTE_MS
    const isRunning = row.is_exam === 1 && row.is_published === 1 && opensAtMs <= nowMs && nowMs < endsAtMs
    return { problem_id, is_borrowed, isRunning, isJury: role !== null }
  })
}

/** Only by an accept that the whole site may know of: a cover that lifted would tell a frozen or held verdict. */
export async function selectOpenlySolved(db: Db, userId: string, problemIds: string[]): Promise<Set<string>> {
  if (problemIds.length === 0) return new Set()
  const rows = await db
    .selectFrom('submissions')
    .select('problem_id')
    .distinct()
    .where((eb) => eb.and({ author_id: userId, verdict: 'AC', is_withheld: 0 }))
    .where('problem_id', 'in', problemIds)
    .where((eb) => eb.not(isResultHeld))
    .execute()
  return new Set(rows.map((row) => row.problem_id))
}
