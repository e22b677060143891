import type { Sql } from '../../../platform/db/database.ts'
import type { FeedTables } from '../schema.ts'
import type { RelationKind, RelationRow } from './tables.ts'

type Db = Sql<FeedTables>
export type RelationKey = Pick<RelationRow, 'user_id' | 'other_id' | 'kind'>

const MIRRORS: Partial<Record<RelationKind, RelationKind>> = { blocking: 'blocked_by', requesting: 'requested_by' }

function withMirror({ user_id, other_id, kind }: RelationKey): RelationKey[] {
  const mirror = MIRRORS[kind]
  const own = { user_id, other_id, kind }
  return mirror ? [own, { user_id: other_id, other_id: user_id, kind: mirror }] : [own]
}

/** A block or a request is written for both people, so it needs a transaction. One that is there stays as it is. */
export async function insertRelation(tx: Db, key: RelationKey, id: string, expiresAt?: number): Promise<void> {
  await tx
    .insertInto('relations')
    .values(withMirror(key).map((each) => ({ ...each, id, expires_at: expiresAt ?? null })))
    .onConflict((c) => c.doNothing())
    .execute()
}

/** False when there was none. */
export async function deleteRelation(tx: Db, key: RelationKey): Promise<boolean> {
  for (const each of withMirror(key)) {
    const query = tx.deleteFrom('relations').where((eb) => eb.and(each))
    if (!(await query.executeTakeFirst()).numDeletedRows) return false
  }
  return true
}

/** The newest first. */
export function listRelations(
  db: Db,
  userId: string,
  kind: RelationKind,
  { before, limit }: { before?: string | undefined; limit: number },
): Promise<Pick<RelationRow, 'id' | 'other_id'>[]> {
  const query = db
    .selectFrom('relations')
    .select(['id', 'other_id'])
    .where('user_id', '=', userId)
    .where('kind', '=', kind)
    .orderBy('id', 'desc')
    .limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

/** Of the requests that this person has made, which are at most `MAX_FOLLOWING`. */
export async function countRequesting(db: Db, userId: string): Promise<number> {
  const { count } = await db
    .selectFrom('relations')
    .select((eb) => eb.fn.countAll().as('count'))
    .where('user_id', '=', userId)
    .where('kind', '=', 'requesting')
    .executeTakeFirstOrThrow()
  return Number(count)
}

/** Says how many it found, which is less than `limit` once all are gone. */
export async function deleteExpiredRelations(tx: Db, nowMs: number, limit: number): Promise<number> {
  const rows = await tx
    .selectFrom('relations')
    .select('user_id')
    .where('expires_at', '<=', nowMs)
    .limit(limit)
    .execute()
  const userIds = rows.map((row) => row.user_id)
  if (userIds.length > 0) {
    await tx.deleteFrom('relations').where('user_id', 'in', userIds).where('expires_at', '<=', nowMs).execute()
  }
  return rows.length
}
