import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables, InvitationRow } from '../tables.ts'

type Db = Sql<AccountTables>

export async function insertInvitation(db: Db, row: InvitationRow): Promise<void> {
  await db.insertInto('invitations').values(row).execute()
}

/** Of all who race with one token, only one gets its row. */
export function takeInvitation(db: Db, tokenHash: string, nowMs: number): Promise<InvitationRow | undefined> {
  return db
    .deleteFrom('invitations')
    .where('token_hash', '=', tokenHash)
    .where('expires_at', '>', nowMs)
    .returningAll()
    .executeTakeFirst()
}

export async function deleteInvitationsFrom(db: Db, userId: string): Promise<void> {
  await db.deleteFrom('invitations').where('invited_by', '=', userId).execute()
}
