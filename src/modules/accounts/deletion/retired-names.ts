import type { Sql } from '../../../platform/db/database.ts'
import { foldForSearch } from '../../../platform/db/search.ts'
import { hashToken } from '../secrets.ts'
import type { AccountTables } from '../tables.ts'

type Db = Sql<AccountTables>

const hashName = (username: string): string => hashToken(foldForSearch(username))

export async function retireName(db: Db, username: string, externalId: string | undefined): Promise<void> {
  await db
    .insertInto('retired_names')
    .values({ name_hash: hashName(username), heir_hash: externalId === undefined ? null : hashToken(externalId) })
    .onConflict((c) => c.doNothing())
    .execute()
}

/** Ask after writing the name: that write waits for a deletion that is under way. */
export async function isRetired(db: Db, username: string): Promise<boolean> {
  return (await findRetired(db, [username])).size > 0
}

/** Those of these names that are retired, as they were given. */
export async function findRetired(db: Db, usernames: string[]): Promise<Set<string>> {
  if (usernames.length === 0) return new Set()
  const names = db.selectFrom('retired_names').select('name_hash')
  const rows = await names.where('name_hash', 'in', usernames.map(hashName)).execute()
  const hashes = new Set(rows.map((row) => row.name_hash))
  return new Set(usernames.filter((name) => hashes.has(hashName(name))))
}

/** With an external id, only if the name was that user's. */
export async function releaseName(db: Db, username: string, externalId?: string): Promise<void> {
  const query = db.deleteFrom('retired_names').where('name_hash', '=', hashName(username))
  await (externalId === undefined ? query : query.where('heir_hash', '=', hashToken(externalId))).execute()
}
