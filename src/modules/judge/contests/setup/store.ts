import type { ContestPhase } from '../../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import type { ContestRow, StaffRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** False when its id is taken. */
export async function insertContestIfFree(db: Db, row: ContestRow): Promise<boolean> {
  const insert = db
    .insertInto('contests')
    .values(row)
    .onConflict((c) => c.doNothing())
  return (await insert.returning('id').executeTakeFirst()) !== undefined
}

export async function insertSampleRuns(db: Db, runs: ContestRunRow[]): Promise<void> {
  await db.insertInto('contest_runs').values(runs).execute()
}

export async function deleteContestRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('contests').where('id', '=', id).execute()
}

export async function hasRuns(db: Db, contestId: string): Promise<boolean> {
  const query = db.selectFrom('contest_runs').select('id').where('contest_id', '=', contestId).limit(1)
  return (await query.executeTakeFirst()) !== undefined
}

export async function countRows(
  db: Db,
  table: 'contest_entrants' | 'contest_staff',
  contestId: string,
): Promise<number> {
  const query = db.selectFrom(table).select((eb) => eb.fn.countAll().as('count'))
  return Number((await query.where('contest_id', '=', contestId).executeTakeFirstOrThrow()).count)
}

export async function hasSubmittedRuns(db: Db, contestId: string): Promise<boolean> {
  const query = db.selectFrom('contest_runs').select('id').where('contest_id', '=', contestId)
  return (await query.where('submission_id', 'is not', null).limit(1).executeTakeFirst()) !== undefined
}

export async function deleteSome(
  db: Db,
  table: 'contest_runs' | 'contest_entrants',
  contestId: string,
  limit: number,
): Promise<number> {
  const some = db.selectFrom(table).select('id').where('contest_id', '=', contestId).limit(limit)
  return Number((await db.deleteFrom(table).where('id', 'in', some).executeTakeFirst()).numDeletedRows)
}

export interface ContestFilter {
  viewer: { id: string; seesAll: boolean; mayOwn: boolean } | undefined
  onlyMine: boolean
  phase: ContestPhase | undefined
  q: string | undefined
  nowMs: number
  after: Pick<ContestRow, 'starts_at' | 'id'> | undefined
  limit: number
}

/** What the viewer may see, as `findAccess` decides it. Upcoming ones come soonest first, any other list latest first. */
export function selectContests(db: Db, filter: ContestFilter): Promise<ContestRow[]> {
  const { viewer, onlyMine, phase, q, nowMs, after, limit } = filter
  const [direction, beyond] = phase === 'upcoming' ? (['asc', '>'] as const) : (['desc', '<'] as const)
  let query = db
    .selectFrom('contests')
    .selectAll()
    .where((eb) => {
      const isPublished = eb('is_published', '=', 1)
      const isOpen = eb.and([isPublished, eb('entry', '!=', 'invitation')])
      if (!viewer) return onlyMine ? eb.lit(false) : isOpen
      if (viewer.seesAll && !onlyMine) return eb.lit(true)
      const joined = (table: 'contest_staff' | 'contest_members') =>
        eb('id', 'in', db.selectFrom(table).select('contest_id').where('user_id', '=', viewer.id))
      return eb.or([
        joined('contest_staff'),
        eb.and([isPublished, joined('contest_members')]),
        ...(viewer.mayOwn ? [eb('owner_id', '=', viewer.id)] : []),
        ...(onlyMine ? [] : [isOpen]),
      ])
    })
  if (phase === 'upcoming') query = query.where('starts_at', '>', nowMs)
  if (phase === 'running') query = query.where('starts_at', '<=', nowMs).where('ends_at', '>', nowMs)
  if (phase === 'ended') query = query.where('ends_at', '<=', nowMs)
  if (q) query = query.where(contains('search_text', q))
  if (after)
    query = query.where((eb) => eb(eb.refTuple('starts_at', 'id'), beyond, eb.tuple(after.starts_at, after.id)))
  return query.orderBy('starts_at', direction).orderBy('id', direction).limit(limit).execute()
}

export function selectOwnRoles(db: Db, userId: string, contestIds: string[]): Promise<StaffRow[]> {
  return db
    .selectFrom('contest_staff')
    .selectAll()
    .where('user_id', '=', userId)
    .where('contest_id', 'in', contestIds)
    .execute()
}

export function selectOwnEntrants(db: Db, userId: string, contestIds: string[]): Promise<EntrantRow[]> {
  return db
    .selectFrom('contest_members')
    .innerJoin('contest_entrants', 'contest_entrants.id', 'contest_members.entrant_id')
    .selectAll('contest_entrants')
    .where('user_id', '=', userId)
    .where('contest_members.contest_id', 'in', contestIds)
    .execute()
}

export function selectStaff(db: Db, contestId: string, afterUserId: string, limit: number): Promise<StaffRow[]> {
  const staff = db.selectFrom('contest_staff').selectAll().where('contest_id', '=', contestId)
  return staff.where('user_id', '>', afterUserId).orderBy('user_id').limit(limit).execute()
}

export async function upsertStaff(db: Db, row: StaffRow): Promise<void> {
  await db
    .insertInto('contest_staff')
    .values(row)
    .onConflict((c) => c.columns(['contest_id', 'user_id']).doUpdateSet({ role: row.role }))
    .execute()
}

/** False when there was no such member. */
export async function deleteStaff(db: Db, contestId: string, userId: string): Promise<boolean> {
  const query = db.deleteFrom('contest_staff').where('contest_id', '=', contestId).where('user_id', '=', userId)
  return (await query.returning('user_id').executeTakeFirst()) !== undefined
}
