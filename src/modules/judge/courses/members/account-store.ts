import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { RosterAccountRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertRosterAccounts(db: Db, rows: RosterAccountRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('course_accounts').values(rows).execute()
}

export async function updateRosterAccount(db: Db, userId: string, change: Partial<RosterAccountRow>): Promise<void> {
  await db.updateTable('course_accounts').set(change).where('user_id', '=', userId).execute()
}

/** Those that a roster of this course or of this teacher made, and that run no course or contest and are not invited to. */
export async function selectGoverned(
  db: Db,
  { courseId, teacherId }: { courseId: string; teacherId: string },
  userIds: string[],
): Promise<RosterAccountRow[]> {
  if (userIds.length === 0) return []
  const teaching = db.selectFrom('course_members').select('user_id').where('role', '<>', 'student')
  const asked = db.selectFrom('course_invitations').select('user_id').where('role', '<>', 'student')
  const judging = db.selectFrom('contest_staff').select('user_id')
  const owning = db.selectFrom('contests').select('owner_id').where('owner_id', 'in', userIds)
  return db
    .selectFrom('course_accounts')
    .selectAll()
    .where('user_id', 'in', userIds)
    .where((eb) => eb.or([eb('course_id', '=', courseId), eb('made_by', '=', teacherId)]))
    .where('user_id', 'not in', teaching.where('user_id', 'in', userIds))
    .where('user_id', 'not in', asked.where('user_id', 'in', userIds))
    .where('user_id', 'not in', judging.where('user_id', 'in', userIds))
    .where('user_id', 'not in', owning.$narrowType<{ owner_id: string }>())
    .execute()
}

export async function selectMadeBy(db: Db, courseId: string, userIds: string[]): Promise<string[]> {
  if (userIds.length === 0) return []
  const made = db.selectFrom('course_accounts').select('user_id').where('course_id', '=', courseId)
  return (await made.where('user_id', 'in', userIds).execute()).map((row) => row.user_id)
}
