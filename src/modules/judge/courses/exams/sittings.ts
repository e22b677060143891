import { Refusal } from '../../../../contracts/errors.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, confinementToExam, holdsRole } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { selectAttendance, selectExtraMinutes, selectMembers, selectSittings } from './store.ts'
import type { AttendanceRow } from './tables.ts'

/** When one student may sit an exam. */
export interface Sitting {
  opensAtMs: number
  /** With their extra time. */
  endsAtMs: number
  extraMinutes: number
  /** Undefined until they start. */
  attendance: AttendanceRow | undefined
}

/** Has an entry for each id, a former student's too. */
export async function readSittings(
  db: Sql<JudgeTables>,
  exam: Pick<AssignmentRow, 'id' | 'course_id' | 'opens_at' | 'due_at'>,
  userIds: string[],
): Promise<Map<string, Sitting>> {
  if (userIds.length === 0) return new Map()
  const byUser = <Row extends { user_id: string }>(rows: Row[]): Map<string, Row> =>
    new Map(rows.map((row) => [row.user_id, row]))
  const byClass = new Map((await selectSittings(db, exam.id)).map((row) => [row.class_id, row]))
  const members = byUser(await selectMembers(db, { courseId: exam.course_id, userIds }))
  const started = byUser(await selectAttendance(db, { assignmentId: exam.id, userIds }))
  const extras = byUser(await selectExtraMinutes(db, { assignmentId: exam.id, userIds }))
  return new Map(
    userIds.map((id) => {
      const attendance = started.get(id)
      const { opens_at, due_at } = byClass.get((attendance ?? members.get(id))?.class_id ?? '') ?? exam
      const extraMinutes = extras.get(id)?.extra_minutes ?? 0
      return [id, { opensAtMs: opens_at, endsAtMs: due_at + extraMinutes * MINUTE_MS, extraMinutes, attendance }]
    }),
  )
}

type Viewed = Pick<AssignmentAccess, 'viewer' | 'assignment' | 'role'>

/** As of the request's arrival. Being confined is what sitting is, so nobody has the problems and the site at once. */
export function isSitting({ viewer, assignment }: Omit<Viewed, 'role'>): boolean {
  return viewer.confinement === confinementToExam(assignment.id)
}

/** True for what is no exam. */
export function maySeeExamProblems(access: Viewed): boolean {
  const { is_exam, problems_released_at } = access.assignment
  return is_exam === 0 || holdsRole(access, 'assistant') || isSitting(access) || problems_released_at !== null
}

/** For handing work in to an exam. Staff, and what is no exam, pass. */
export function requireSitting(access: Viewed): void {
  if (access.assignment.is_exam === 1 && !holdsRole(access, 'assistant') && !isSitting(access)) {
    throw new Refusal('exam_not_sitting')
  }
}
