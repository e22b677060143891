import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { JudgeTables } from '../../tables.ts'
import type { CourseMemberRow, DepartureRow } from './tables.ts'

type Db = Sql<JudgeTables>

export const STAFF: CourseRole[] = ['assistant', 'teacher']

export interface MemberFilter {
  roles?: CourseRole[]
  userIds?: string[]
  text?: string | undefined
  /** Null for those without a class. */
  classId?: string | null | undefined
  after?: string | undefined
  limit: number
}

/** In the order that their accounts were made, which is that of a roster. */
export async function selectMembers(db: Db, courseId: string, filter: MemberFilter): Promise<CourseMemberRow[]> {
  const { roles, userIds, text, classId, after, limit } = filter
  if (userIds?.length === 0) return []
  let query = db.selectFrom('course_members').selectAll().where('course_id', '=', courseId)
  if (roles) query = query.where('role', 'in', roles)
  if (userIds) query = query.where('user_id', 'in', userIds)
  if (text) query = query.where(contains('search_text', text))
  if (classId !== undefined) query = query.where('class_id', classId === null ? 'is' : '=', classId)
  if (after) query = query.where('user_id', '>', after)
  return query.orderBy('user_id').limit(limit).execute()
}

export async function countPeople(
  db: Db,
  table: 'course_members' | 'course_invitations',
  courseId: string,
  roles: CourseRole[],
): Promise<number> {
  const rows = db.selectFrom(table).where('course_id', '=', courseId).where('role', 'in', roles)
  return Number((await rows.select((eb) => eb.fn.countAll().as('count')).executeTakeFirstOrThrow()).count)
}

export async function insertMembers(db: Db, rows: CourseMemberRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('course_members').values(rows).execute()
}

export async function updateMembers(
  db: Db,
  courseId: string,
  userIds: string[],
  change: Partial<CourseMemberRow>,
): Promise<void> {
  const members = db.updateTable('course_members').set(change).where('course_id', '=', courseId)
  await members.where('user_id', 'in', userIds).execute()
}

/** Says how many there were. */
export async function deletePeople(
  db: Db,
  table: 'course_members' | 'course_invitations' | 'course_departures' | 'course_accounts',
  courseId: string,
  userIds: string[],
): Promise<number> {
  const rows = db.deleteFrom(table).where('course_id', '=', courseId).where('user_id', 'in', userIds)
  return Number((await rows.executeTakeFirst()).numDeletedRows)
}

export async function insertDeparture(db: Db, row: DepartureRow): Promise<void> {
  await db.insertInto('course_departures').values(row).execute()
}

export function findDeparture(db: Db, course_id: string, user_id: string): Promise<DepartureRow | undefined> {
  const departures = db.selectFrom('course_departures').selectAll()
  return departures.where((eb) => eb.and({ course_id, user_id })).executeTakeFirst()
}
