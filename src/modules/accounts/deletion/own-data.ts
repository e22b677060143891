import type { AccountsContext } from '../context.ts'
import { readDetails } from '../details/details.ts'

const MAX_LOGINS = 1000

/** All that this module holds about a person. Columns are named one by one, so that no hash can come along. */
export async function readOwnData(accounts: AccountsContext, id: string): Promise<object> {
  const db = accounts.db.primary
  const users = db.selectFrom('users').select(['id', 'username', 'display_name', 'role', 'created_at'])
  const credentials = db.selectFrom('credentials').select(['kind', 'identifier'])
  const logins = db.selectFrom('logins').select(['agent', 'address', 'created_at', 'used_at', 'expires_at'])
  const keys = db.selectFrom('api_keys').select(['name', 'prefix', 'scopes', 'role', 'created_at', 'expires_at'])
  return {
    ...(await users.where('id', '=', id).executeTakeFirst()),
    school_details: await readDetails(accounts, id),
    email:
      (await db.selectFrom('emails').select(['address', 'language']).where('user_id', '=', id).executeTakeFirst()) ??
      null,
    ways_to_log_in: await credentials.where('user_id', '=', id).execute(),
    logins: await logins.where('user_id', '=', id).orderBy('id', 'desc').limit(MAX_LOGINS).execute(),
    api_keys: (await keys.where('user_id', '=', id).execute()).map((key) => ({
      ...key,
      scopes: JSON.parse(key.scopes ?? 'null'),
    })),
  }
}
