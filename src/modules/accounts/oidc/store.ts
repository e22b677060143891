import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables } from '../tables.ts'

type Db = Sql<AccountTables>

/** A subject means something only to its issuer, so another provider's people never get these accounts. */
export function identityKind(issuer: string): string {
  return `oidc ${issuer}`
}

export async function hasIdentity(db: Db, userId: string, kind: string): Promise<boolean> {
  const credentials = db.selectFrom('credentials').select('kind').where('user_id', '=', userId)
  return (await credentials.where('kind', '=', kind).executeTakeFirst()) !== undefined
}

/** Those of earlier providers too. */
export async function deleteIdentities(db: Db, userId: string): Promise<void> {
  await db.deleteFrom('credentials').where('user_id', '=', userId).where('kind', 'like', identityKind('%')).execute()
}
