import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, InvitationRow } from '../tables.ts'

type Db = Sql<AccountTables>

export async function insertInvitation(db: Db, row: InvitationRow): Promise<void> {
  await db.insertInto('invitations').values(row).execute()
}

/** Counts one use. However many race, no more than `max_uses` get the row. */
export function countUse(db: Db, tokenHash: string, nowMs: number): Promise<InvitationRow | undefined> {
  return db
    .updateTable('invitations')
    .set((eb) => ({ uses: eb('uses', '+', 1) }))
    .where('token_hash', '=', tokenHash)
    .where('invited_by', 'is not', null)
    .where('expires_at', '>', nowMs)
    .whereRef('uses', '<', 'max_uses')
    .returningAll()
    .executeTakeFirst()
}

/** Each start of each server prints a set-up link, and taking one deletes them all, so that only one can win. */
export async function takeSetupLink(db: Db, tokenHash: string, nowMs: number): Promise<boolean> {
  const valid = db.selectFrom('invitations').where('token_hash', '=', tokenHash).where('expires_at', '>', nowMs)
  if (!(await valid.where('invited_by', 'is', null).select('id').executeTakeFirst())) return false
  const taken = await db.deleteFrom('invitations').where('invited_by', 'is', null).returning('token_hash').execute()
  return taken.some((row) => row.token_hash === tokenHash)
}

/** Newest first, without set-up links. */
export function listInvitations(
  db: Db,
  nowMs: number,
  before: string | undefined,
  limit: number,
): Promise<InvitationRow[]> {
  const open = db.selectFrom('invitations').selectAll().where('invited_by', 'is not', null)
  const query = open.where('expires_at', '>', nowMs).orderBy('id', 'desc').limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

export function deleteInvitation(db: Db, id: string): Promise<InvitationRow | undefined> {
  return db.deleteFrom('invitations').where('id', '=', id).returningAll().executeTakeFirst()
}

/** `addressKey` is in lower case. */
export async function forgetInvitedAddress(db: Db, addressKey: string): Promise<void> {
  await db
    .updateTable('invitations')
    .set({ email: null })
    .where((eb) => eb(eb.fn<string>('lower', ['email']), '=', addressKey))
    .execute()
}

/** False when there were none. */
export async function deleteInvitationsFrom(db: Db, userId: string): Promise<boolean> {
  return (await db.deleteFrom('invitations').where('invited_by', '=', userId).executeTakeFirst()).numDeletedRows > 0
}
