import type { AppUserFields } from '../../../contracts/feed/service.ts'
import type { AccountsContext } from '../context.ts'
import { isRetired, releaseName } from '../deletion/retired-names.ts'
import { toUser, type User } from '../principal.ts'
import type { UserRow } from '../tables.ts'
import { addUserIfFree, usernameTaken } from '../users/register.ts'
import { deleteUser, findUser, insertCredential, searchText, updateUser, usernameKey } from '../users/store.ts'
import { APP_CREDENTIAL, findAppUsers } from './store.ts'

interface PutUser {
  user: User
  outcome: 'created' | 'updated' | 'unchanged'
}

/** Never adopts an account that is there: a name that someone else has is refused. */
export async function putAppUser(
  accounts: AccountsContext,
  externalId: string,
  fields: AppUserFields,
): Promise<PutUser> {
  const find = async (): Promise<UserRow | undefined> => (await findAppUsers(accounts.db.primary, [externalId]))[0]
  let row = await find()
  if (!row) {
    const user = await addAppUser(accounts, externalId, fields)
    if (user) return { user, outcome: 'created' }
    row = await find()
  }
  if (!row) throw usernameTaken(fields.username)
  return renameAppUser(accounts, row, fields)
}

/** Undefined when the name is taken, or another request made this user meanwhile. */
function addAppUser(accounts: AccountsContext, identifier: string, fields: AppUserFields): Promise<User | undefined> {
  return accounts.db.transaction(async (tx) => {
    await releaseName(tx, fields.username, identifier)
    const names = { username: fields.username, displayName: fields.display_name }
    const user = await addUserIfFree(accounts, tx, { ...names, role: 'user' })
    if (!user) return undefined
    if (await insertCredential(tx, { kind: APP_CREDENTIAL, identifier, user_id: user.id, secret_hash: null }))
      return user
    await deleteUser(tx, user.id)
    return undefined
  })
}

async function renameAppUser({ db }: AccountsContext, row: UserRow, fields: AppUserFields): Promise<PutUser> {
  const { username, display_name = row.display_name } = fields
  if (username === row.username && display_name === row.display_name) return { user: toUser(row), outcome: 'unchanged' }
  const change = {
    username,
    username_key: usernameKey(username),
    display_name,
    search_text: searchText(username, display_name),
  }
  try {
    await db.transaction(async (tx) => {
      await updateUser(tx, row.id, change)
      if (change.username_key !== row.username_key && (await isRetired(tx, username))) throw usernameTaken(username)
    })
  } catch (error) {
    // The unique index settles who has the name, and an update has no ON CONFLICT.
    const holder = await findUser(db.primary, 'username_key', change.username_key)
    throw holder && holder.id !== row.id ? usernameTaken(username) : error
  }
  return { user: toUser({ ...row, ...change }), outcome: 'updated' }
}
