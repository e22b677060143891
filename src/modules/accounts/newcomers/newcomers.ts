import type { Role, SchoolDetails } from '../../../contracts/accounts.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { putSchoolDetails } from '../details/store.ts'
import type { AccountTables } from '../tables.ts'
import { usernameTaken } from '../users/register.ts'
import { exactKey, findUser, insertCredential, insertUserIfFree, searchText, usernameKey } from '../users/store.ts'
import { findSealedKey, OLD_KEY_NAME, putSealedKey } from './store.ts'

export interface Naming {
  username: string
  /** Another account's name folds to the same, so this one answers only to its exact spelling. */
  isExact: boolean
}

export interface Newcomer extends Naming {
  id: string
  displayName: string
  role: Role
  suspendedAtMs: number | null
  createdAtMs: number
  details: SchoolDetails
}

/** People who move here from another system, whose names need not follow our rules. */
export interface Newcomers {
  /** Writes nothing, and never gives one name twice. Someone who is already here has the name that they got. */
  startNaming(suffix: string): (id: string, wanted: string) => Promise<Naming>
  add(tx: AnyTx, newcomer: Newcomer, passwordHash: string | undefined): Promise<void>
  keepOldKey(key: string): Promise<void>
  hasOldKey(): Promise<boolean>
}

/** In an address, these mean the viewer and folders. Each stand-in folds to the original, which so still logs in. */
const STAND_INS = new Map([
  ['me', 'Me'],
  ['.', '．'],
  ['..', '．．'],
])

function startNaming({ db }: AccountsContext, suffix: string): ReturnType<Newcomers['startNaming']> {
  const given = new Map<string, string>()
  const holderOf = async (key: string): Promise<string | undefined> =>
    given.get(key) ?? (await findUser(db.primary, 'username_key', key))?.username

  return async (id, wanted) => {
    const known = await findUser(db.primary, 'id', id)
    if (known) return { username: known.username, isExact: known.username_key === exactKey(known.username) }
    for (let number = 0; ; number++) {
      const username = number === 0 ? (STAND_INS.get(wanted) ?? wanted) : wanted + suffix + (number > 1 ? number : '')
      const twin = await holderOf(usernameKey(username))
      const isExact = twin !== undefined
      // A stand-in is typed as its original, which would lead to the twin.
      if (isExact && (username !== wanted || twin === username || (await holderOf(exactKey(username))))) continue
      given.set(isExact ? exactKey(username) : usernameKey(username), username)
      return { username, isExact }
    }
  }
}

export function createNewcomers(accounts: AccountsContext): Newcomers {
  const { db, seal } = accounts
  return {
    startNaming: (suffix) => startNaming(accounts, suffix),
    async add(anyTx, { id, username, isExact, displayName, role, details, ...times }, passwordHash) {
      const tx = anyTx.tables<AccountTables>()
      const row = await insertUserIfFree(tx, {
        ...{ id, username, username_key: isExact ? exactKey(username) : usernameKey(username) },
        ...{ display_name: displayName, search_text: searchText(username, displayName), role },
        ...{ suspended_at: times.suspendedAtMs, confinement: null, is_temporary: 0, created_at: times.createdAtMs },
      })
      if (!row) throw usernameTaken(username)
      if (passwordHash) {
        await insertCredential(tx, { kind: 'password', identifier: id, user_id: id, secret_hash: passwordHash })
      }
      if (Object.values(details).some(Boolean)) await putSchoolDetails(tx, id, details)
    },
    keepOldKey: (key) => db.transaction((tx) => putSealedKey(tx, seal.close(OLD_KEY_NAME, key))),
    async hasOldKey() {
      const sealed = await findSealedKey(db.primary)
      return sealed !== undefined && seal.open(OLD_KEY_NAME, sealed) !== null
    },
  }
}
