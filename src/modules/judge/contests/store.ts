import type { StaffRole } from '../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import type { EntrantRow } from './entrants/tables.ts'
import type { ContestProblemRow, ContestRow } from './setup/tables.ts'

type Db = Sql<JudgeTables>

export function findContest(db: Db, id: string): Promise<ContestRow | undefined> {
  return db.selectFrom('contests').selectAll().where('id', '=', id).executeTakeFirst()
}

/** The contest as it is now. No other transaction that holds it runs until this one ends. */
export function holdContest(db: Db, id: string): Promise<ContestRow | undefined> {
  const hold = db.updateTable('contests').set((eb) => ({ created_at: eb.ref('created_at') }))
  return hold.where('id', '=', id).returningAll().executeTakeFirst()
}

export async function updateContest(db: Db, id: string, change: Partial<Omit<ContestRow, 'id'>>): Promise<void> {
  await db.updateTable('contests').set(change).where('id', '=', id).execute()
}

export type PlacedProblem = ContestProblemRow & { is_borrowed: 0 | 1 }

/** In the contest's order, each under its problem's present title, unless it is borrowed and has been hidden since. */
export function selectContestProblems(db: Db, contestId: string): Promise<PlacedProblem[]> {
  return db
    .selectFrom('contest_problems as placed')
    .leftJoin('problems', (join) =>
      join
        .onRef('problems.id', '=', 'placed.problem_id')
        .on((eb) => eb('is_borrowed', '=', 0).or('problems.visibility', '=', 'public')),
    )
    .select(['placed.id', 'contest_id', 'problem_id', 'external_id', 'position', 'label', 'color', 'weight'])
    .select('is_borrowed')
    .select((eb) => eb.fn.coalesce('problems.title', 'placed.title').as('title'))
    .where('contest_id', '=', contestId)
    .orderBy('position')
    .execute()
}

export async function findStaffRole(db: Db, contestId: string, userId: string): Promise<StaffRole | undefined> {
  const staff = db.selectFrom('contest_staff').select('role').where('contest_id', '=', contestId)
  return (await staff.where('user_id', '=', userId).executeTakeFirst())?.role
}

export function findEntrant(db: Db, id: string): Promise<EntrantRow | undefined> {
  return db.selectFrom('contest_entrants').selectAll().where('id', '=', id).executeTakeFirst()
}

export function findEntrantOfUser(db: Db, contestId: string, userId: string): Promise<EntrantRow | undefined> {
  return db
    .selectFrom('contest_members')
    .innerJoin('contest_entrants', 'contest_entrants.id', 'contest_members.entrant_id')
    .selectAll('contest_entrants')
    .where('contest_members.contest_id', '=', contestId)
    .where('user_id', '=', userId)
    .executeTakeFirst()
}
