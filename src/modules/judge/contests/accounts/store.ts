import type { StaffRole } from '../../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { JudgeTables } from '../../tables.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import type { ContestAccountRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** An account with its entrant or its role. It has neither once an organiser has taken that away. */
export interface PlacedAccount extends Omit<ContestAccountRow, 'contest_id' | 'search_text'> {
  entrant_id: string | null
  entrant_name: string | null
  organisation: string | null
  room: string | null
  seat: string | null
  role: StaffRole | null
}

interface AccountFilter {
  userIds?: string[] | undefined
  text?: string | undefined
  /** The last username of the previous page. */
  after?: string | undefined
  limit: number
}

/** By username. */
export function selectAccounts(db: Db, contestId: string, filter: AccountFilter): Promise<PlacedAccount[]> {
  const { userIds, text, after, limit } = filter
  let query = db
    .selectFrom('contest_accounts as account')
    .leftJoin('contest_members as member', (join) =>
      join.onRef('member.user_id', '=', 'account.user_id').onRef('member.contest_id', '=', 'account.contest_id'),
    )
    .leftJoin('contest_entrants as entrant', 'entrant.id', 'member.entrant_id')
    .leftJoin('contest_organisations as organisation', 'organisation.id', 'entrant.organisation_id')
    .leftJoin('contest_staff as staff', (join) =>
      join.onRef('staff.user_id', '=', 'account.user_id').onRef('staff.contest_id', '=', 'account.contest_id'),
    )
    .select(['account.user_id', 'account.external_id', 'username_key', 'sealed_password', 'role', 'room', 'seat'])
    .select(['entrant.id as entrant_id', 'entrant.name as entrant_name', 'organisation.name as organisation'])
    .where('account.contest_id', '=', contestId)
  if (userIds) query = query.where('account.user_id', 'in', userIds)
  if (after) query = query.where('username_key', '>', after)
  if (text) {
    const named = [contains('account.search_text', text), contains('entrant.search_text', text)]
    query = query.where((eb) => eb.or([...named, eb('room', '=', text)]))
  }
  return query.orderBy('username_key').limit(limit).execute()
}

export async function countAccounts(db: Db, contestId: string): Promise<number> {
  const counted = db.selectFrom('contest_accounts').select((eb) => eb.fn.countAll().as('count'))
  return Number((await counted.where('contest_id', '=', contestId).executeTakeFirstOrThrow()).count)
}

export async function insertAccounts(db: Db, rows: ContestAccountRow[]): Promise<void> {
  await db.insertInto('contest_accounts').values(rows).execute()
}

export async function insertStaff(db: Db, rows: JudgeTables['contest_staff'][]): Promise<void> {
  if (rows.length > 0) await db.insertInto('contest_staff').values(rows).execute()
}

export async function updateSealedPassword(db: Db, userId: string, sealed_password: string): Promise<void> {
  await db.updateTable('contest_accounts').set({ sealed_password }).where('user_id', '=', userId).execute()
}

/** With their roles and memberships. Gives the entrants that they belonged to. */
export async function deleteAccounts(db: Db, contestId: string, userIds: string[]): Promise<string[]> {
  const from = (table: 'contest_accounts' | 'contest_staff' | 'contest_members') =>
    db.deleteFrom(table).where('contest_id', '=', contestId).where('user_id', 'in', userIds)
  const members = db.selectFrom('contest_members').select('entrant_id').distinct().where('contest_id', '=', contestId)
  const entrants = await members.where('user_id', 'in', userIds).execute()
  for (const table of ['contest_accounts', 'contest_staff', 'contest_members'] as const) await from(table).execute()
  return entrants.map((row) => row.entrant_id)
}

/** Of these, those that have no member, no run and no question. Gives them. */
export async function deleteUnusedEntrants(db: Db, ids: string[]): Promise<EntrantRow[]> {
  if (ids.length === 0) return []
  const used = (table: 'contest_members' | 'contest_runs') =>
    db.selectFrom(table).select('entrant_id').where('entrant_id', 'in', ids)
  const asking = db.selectFrom('contest_clarifications').select('from_entrant_id').where('from_entrant_id', 'in', ids)
  return db
    .deleteFrom('contest_entrants')
    .where('id', 'in', ids)
    .where('id', 'not in', used('contest_members'))
    .where('id', 'not in', used('contest_runs'))
    .where('id', 'not in', asking)
    .returningAll()
    .execute()
}

/** Of these, those that no CLICS file brought. */
export async function selectOwnEntrants(db: Db, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return []
  const own = db.selectFrom('contest_entrants').select('id').where('id', 'in', ids).where('external_id', 'is', null)
  return (await own.execute()).map(({ id }) => id)
}
