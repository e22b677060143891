import { Refusal } from '../../../contracts/errors.ts'
import type { Sql, Tx } from '../../../platform/db/database.ts'
import type { AccountsContext } from '../context.ts'
import { hashToken, randomToken } from '../secrets.ts'
import type { AccountTables, UserRow } from '../tables.ts'
import { findPasswordHash, findUser, updateUser } from '../users/store.ts'
import { findAccountLink, insertAccountLink } from './store.ts'
import type { AccountLinkRow } from './tables.ts'

type Db = Sql<AccountTables>
type Purpose = AccountLinkRow['purpose']

export interface OpenedLink {
  link: AccountLinkRow
  user: UserRow
}

const PAGES: Record<Purpose, string> = { verify: 'verify-email', reset: 'reset-password' }

export async function currentStamp(db: Db, userId: string): Promise<string> {
  return hashToken((await findPasswordHash(db, userId)) ?? '')
}

/** Gives the link's path. The token is in the fragment, which a browser never sends, so that it reaches no log. */
export async function issueLink(
  tx: Tx<AccountTables>,
  link: Omit<AccountLinkRow, 'token_hash' | 'password_stamp'>,
): Promise<string> {
  const token = randomToken()
  const password_stamp = await currentStamp(tx, link.user_id)
  await insertAccountLink(tx, { ...link, token_hash: hashToken(token), password_stamp })
  return `/app/${PAGES[link.purpose]}#${token}`
}

/** Refuses a link that is not good now. */
export async function readLink(
  { clock }: AccountsContext,
  db: Db,
  purpose: Purpose,
  token: string,
): Promise<OpenedLink> {
  const link = await findAccountLink(db, { purpose, token_hash: hashToken(token) }, clock.now())
  const user = link && (await findUser(db, 'id', link.user_id))
  if (!link || !user || link.password_stamp !== (await currentStamp(db, user.id)))
    throw new Refusal('account_link_invalid')
  if (link.issued_by !== null) {
    // Otherwise an admin who was removed could come back through a link made earlier.
    const issuer = await findUser(db, 'id', link.issued_by)
    if (issuer?.role !== 'admin' || issuer.suspended_at !== null || user.role === 'admin')
      throw new Refusal('account_link_invalid')
  }
  if (user.suspended_at !== null) throw new Refusal('account_suspended')
  return { link, user }
}

/** The same, holding the account's row: of two who race, the second finds what the first has deleted gone. */
export async function holdLink(
  accounts: AccountsContext,
  tx: Tx<AccountTables>,
  purpose: Purpose,
  token: string,
): Promise<OpenedLink> {
  await updateUser(tx, (await readLink(accounts, tx, purpose, token)).user.id, {})
  return readLink(accounts, tx, purpose, token)
}
