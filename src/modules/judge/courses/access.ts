import { Refusal } from '../../../contracts/errors.ts'
import { COURSE_ROLES, type CourseRole } from '../../../contracts/judge/courses/courses.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { hasRole, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import type { AssignmentRow } from './assignments/tables.ts'
import type { CourseMemberRow } from './members/tables.ts'
import type { CourseRow } from './setup/tables.ts'
import { findAssignment, findCourse, findMember, holdCourse } from './store.ts'

/** A course, and what one viewer is to it. */
export interface CourseAccess {
  course: CourseRow
  viewer: User
  role: CourseRole
  /** Undefined for an admin who is not in the course. */
  member: CourseMemberRow | undefined
  /** When this was read, so that one request sees one moment. */
  nowMs: number
}

export interface AssignmentAccess extends CourseAccess {
  assignment: AssignmentRow
}

type Reader = Pick<JudgeContext, 'db' | 'clock'>

export function confinementToExam(assignmentId: string): string {
  return `exam:${assignmentId}`
}

export function holdsRole({ role }: Pick<CourseAccess, 'role'>, least: CourseRole): boolean {
  return COURSE_ROLES.indexOf(role) >= COURSE_ROLES.indexOf(least)
}

/** A course is open to its members alone. Admins teach every course. */
async function readAccess({ db, clock }: Reader, viewer: User, id: string): Promise<CourseAccess | undefined> {
  const nowMs = clock.now()
  const [course, member] = await Promise.all([findCourse(db.primary, id), findMember(db.primary, id, viewer.id)])
  const role = hasRole(viewer, 'admin') ? 'teacher' : member?.role
  return course && role && { course, viewer, role, member, nowMs }
}

/** Someone who is sitting an exam gets that assignment, and nothing else of any course. */
export async function findCourseAccess(judge: Reader, viewer: User, id: string): Promise<CourseAccess | undefined> {
  return viewer.confinement ? undefined : readAccess(judge, viewer, id)
}

export async function findAssignmentAccess(
  judge: Reader,
  viewer: User,
  id: string,
): Promise<AssignmentAccess | undefined> {
  if (viewer.confinement && viewer.confinement !== confinementToExam(id)) return undefined
  const assignment = await findAssignment(judge.db.primary, id)
  const access = assignment && (await readAccess(judge, viewer, assignment.course_id))
  return access && (assignment.is_published || holdsRole(access, 'assistant')) ? { ...access, assignment } : undefined
}

function requireRole<Access extends CourseAccess>(access: Access, least: CourseRole): Access {
  if (!holdsRole(access, least)) throw new Refusal('forbidden', `This needs the course role ${least}`)
  return access
}

/** The way to a course for every route. */
export async function requireCourse(
  judge: Reader,
  viewer: User,
  id: string,
  least: CourseRole = 'student',
): Promise<CourseAccess> {
  const access = await findCourseAccess(judge, viewer, id)
  if (!access) throw new Refusal('course_not_found')
  return requireRole(access, least)
}

/** The way to an assignment for every route. It honours a confinement. */
export async function requireAssignment(
  judge: Reader,
  viewer: User,
  id: string,
  least: CourseRole = 'student',
): Promise<AssignmentAccess> {
  const access = await findAssignmentAccess(judge, viewer, id)
  if (!access) throw new Refusal('assignment_not_found')
  return requireRole(access, least)
}

/** Holds the course for a change, which an archived one refuses. */
export async function requireUnarchived(tx: Sql<JudgeTables>, id: string): Promise<CourseRow> {
  const course = await holdCourse(tx, id)
  if (!course) throw new Refusal('course_not_found')
  if (course.archived_at !== null) throw new Refusal('course_archived')
  return course
}

/** Whether its students may know their verdicts and marks. */
export function areResultsOpen(assignment: Pick<AssignmentRow, 'holds_results' | 'results_released_at'>): boolean {
  return assignment.holds_results === 0 || assignment.results_released_at !== null
}
