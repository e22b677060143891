import type { EntrantQuery } from '../../../../contracts/judge/contests/entrants.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { JudgeTables } from '../../tables.ts'
import type { EntrantRow, MemberRow } from './tables.ts'

type Db = Sql<JudgeTables>

export function findEntrantByCode(db: Db, contestId: string, code: string): Promise<EntrantRow | undefined> {
  const coded = db.selectFrom('contest_entrants').selectAll().where('join_code', '=', code)
  return coded.where('contest_id', '=', contestId).executeTakeFirst()
}

type Listing = Pick<EntrantQuery, 'q' | 'group_id' | 'standing' | 'limit'> & {
  after: string | undefined
  /** The entrant of the user whose name `q` is. */
  namedId: string | undefined
}

/** In the order in which they entered. */
export function selectEntrants(db: Db, contestId: string, listing: Listing): Promise<EntrantRow[]> {
  const { q, group_id, standing, after = '', namedId = '', limit } = listing
  let query = db.selectFrom('contest_entrants').selectAll().where('contest_id', '=', contestId).where('id', '>', after)
  if (q) {
    query = query.where((eb) =>
      eb.or([
        contains('search_text', q),
        eb('id', '=', namedId),
        ...(['room', 'seat', 'external_id'] as const).map((column) => eb(column, '=', q)),
      ]),
    )
  }
  if (group_id) {
    const grouped = db.selectFrom('contest_group_entrants').select('entrant_id').where('group_id', '=', group_id)
    query = query.where('id', 'in', grouped)
  }
  if (standing === 'official') query = query.where('is_official', '=', 1).where('is_hidden', '=', 0)
  if (standing === 'unofficial') query = query.where('is_official', '=', 0)
  if (standing === 'hidden') query = query.where('is_hidden', '=', 1)
  if (standing === 'official') query = query.where('disqualified_at', 'is', null)
  if (standing === 'disqualified') query = query.where('disqualified_at', 'is not', null)
  return query.orderBy('id').limit(limit).execute()
}

export async function updateEntrant(db: Db, id: string, change: Partial<Omit<EntrantRow, 'id'>>): Promise<void> {
  if (Object.values(change).every((value) => value === undefined)) return
  await db.updateTable('contest_entrants').set(change).where('id', '=', id).execute()
}

export async function deleteEntrant(db: Db, id: string): Promise<void> {
  await db.deleteFrom('contest_entrants').where('id', '=', id).execute()
}

export async function hasRuns(db: Db, entrantId: string): Promise<boolean> {
  const runs = db.selectFrom('contest_runs').select('id').where('entrant_id', '=', entrantId)
  return (await runs.limit(1).executeTakeFirst()) !== undefined
}

export async function selectMembers(db: Db, entrantIds: string[]): Promise<MemberRow[]> {
  if (entrantIds.length === 0) return []
  return db.selectFrom('contest_members').selectAll().where('entrant_id', 'in', entrantIds).orderBy('user_id').execute()
}

export async function selectMemberships(db: Db, contestId: string, userIds: string[]): Promise<MemberRow[]> {
  if (userIds.length === 0) return []
  const ofUsers = db.selectFrom('contest_members').selectAll().where('user_id', 'in', userIds)
  return ofUsers.where('contest_id', '=', contestId).execute()
}

export async function findAccountId(db: Db, contestId: string, username: string): Promise<string | undefined> {
  const accounts = db.selectFrom('contest_accounts').select('user_id').where('contest_id', '=', contestId)
  return (await accounts.where('username_key', '=', username.toLowerCase()).executeTakeFirst())?.user_id
}

/** In order, from after this one. */
export async function selectMemberIds(db: Db, contestId: string, after: string, limit: number): Promise<string[]> {
  const members = db.selectFrom('contest_members').select('user_id').where('contest_id', '=', contestId)
  return (await members.where('user_id', '>', after).orderBy('user_id').limit(limit).execute()).map(
    (row) => row.user_id,
  )
}

export async function deleteMembers(db: Db, entrantId: string, userIds: string[]): Promise<void> {
  if (userIds.length === 0) return
  await db.deleteFrom('contest_members').where('entrant_id', '=', entrantId).where('user_id', 'in', userIds).execute()
}

export async function selectGroupsOf(
  db: Db,
  entrantIds: string[],
): Promise<{ entrant_id: string; id: string; name: string }[]> {
  if (entrantIds.length === 0) return []
  return db
    .selectFrom('contest_group_entrants')
    .innerJoin('contest_groups', 'contest_groups.id', 'group_id')
    .select(['entrant_id', 'id', 'name'])
    .where('entrant_id', 'in', entrantIds)
    .orderBy('id')
    .execute()
}

export async function deleteGroupsOf(db: Db, entrantIds: string[]): Promise<void> {
  await db.deleteFrom('contest_group_entrants').where('entrant_id', 'in', entrantIds).execute()
}
