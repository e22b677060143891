import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, InvitationRow } from '../tables.ts'

type Db = Sql<AccountTables>

export async function insertInvitation(db: Db, row: InvitationRow): Promise<void> {
  await db.insertInto('invitations').values(row).execute()
}

/**
 * Of all who race with one token, only one gets its row. Each start of each server prints a set-up link, and taking
 * one deletes them all, so that only one of those can win too.
 */
export async function takeInvitation(db: Db, tokenHash: string, nowMs: number): Promise<InvitationRow | undefined> {
  const valid = db.selectFrom('invitations').where('token_hash', '=', tokenHash).where('expires_at', '>', nowMs)
  const found = await valid.select('invited_by').executeTakeFirst()
  if (!found) return undefined
  const taken = await db
    .deleteFrom('invitations')
    .where((eb) => (found.invited_by === null ? eb('invited_by', 'is', null) : eb('token_hash', '=', tokenHash)))
    .returningAll()
    .execute()
  return taken.find((row) => row.token_hash === tokenHash)
}

export async function deleteInvitationsFrom(db: Db, userId: string): Promise<void> {
  await db.deleteFrom('invitations').where('invited_by', '=', userId).execute()
}
