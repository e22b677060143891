import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Refusal } from '../../../../contracts/errors.ts'
import type {
  AccountChoice,
  ContestAccountQuery,
  ContestAccounts,
} from '../../../../contracts/judge/contests/accounts.ts'
import { toPage } from '../../../../platform/paging.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { ContestRow } from '../setup/tables.ts'
import type { AccountsContext } from './context.ts'
import { countAccounts, type PlacedAccount, selectAccounts } from './store.ts'

export type Account = PlacedAccount & { user: User }

const READ_AT_ONCE = 200
const MAX_NAMED_IN_AUDIT = 5

async function withUsers({ directory }: AccountsContext, rows: PlacedAccount[]): Promise<Account[]> {
  const users = await directory.load(rows.map((row) => row.user_id))
  return rows.flatMap((row) => {
    const user = users.get(row.user_id)
    return user ? { ...row, user } : []
  })
}

/** These accounts of the contest, or all. They are read, and given to `present`, in slices. */
export async function readAccounts<Item>(
  context: AccountsContext,
  contestId: string,
  userIds: AccountChoice['user_ids'],
  present: (account: Account) => Item,
): Promise<Item[]> {
  const items: Item[] = []
  for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
    const rows = await selectAccounts(context.db.primary, contestId, { userIds, after, limit: READ_AT_ONCE })
    items.push(...(await withUsers(context, rows)).map(present))
    after = rows[READ_AT_ONCE - 1]?.username_key
  }
  if (userIds && items.length < new Set(userIds).size) throw new Refusal('contest_account_not_found')
  return items
}

/** A few accounts by name, more by their number. */
export function auditSubject({ title }: ContestRow, accounts: { username: string }[]): string {
  if (accounts.length > MAX_NAMED_IN_AUDIT) return `${title} (${accounts.length})`
  return `${title} (${accounts.map(({ username }) => `@${username}`).join(', ')})`
}

export async function listAccounts(
  context: AccountsContext,
  contest: ContestRow,
  { q, cursor, limit }: ContestAccountQuery,
): Promise<ContestAccounts> {
  const { db, confinements } = context
  const rows = await selectAccounts(db.primary, contest.id, { text: q, after: cursor, limit: limit + 1 })
  const [accounts, uses, total_count] = await Promise.all([
    withUsers(context, rows),
    confinements.readUse(rows.map((row) => row.user_id)),
    countAccounts(db.primary, contest.id),
  ])
  const page = toPage(
    accounts,
    limit,
    (account) => account.username_key,
    ({ user, external_id, entrant_id, entrant_name, role, room, seat }) => ({
      ...{ ...toPerson(user), external_id, role, room: room ?? '', seat: seat ?? '' },
      entrant: entrant_id === null ? null : { id: entrant_id, name: entrant_name ?? '' },
      is_logged_in: uses.get(user.id)?.isLoggedIn ?? false,
      binding: uses.get(user.id)?.binding ?? { address: null, has_device: false, has_login: false },
    }),
  )
  return { ...page, total_count }
}
