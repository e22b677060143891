import type { Sql } from '../../../../platform/db/database.ts'
import type { BlockedHostRow, SafetyTables } from '../tables.ts'

type Db = Sql<SafetyTables>

export async function putBlockedHost(db: Db, row: BlockedHostRow): Promise<void> {
  await db
    .insertInto('link_blocked_hosts')
    .values(row)
    .onConflict((c) => c.column('host').doUpdateSet({ reason: row.reason }))
    .execute()
}

/** False when it was not blocked. */
export async function deleteBlockedHost(db: Db, host: string): Promise<boolean> {
  return (await db.deleteFrom('link_blocked_hosts').where('host', '=', host).executeTakeFirst()).numDeletedRows > 0
}

export function findBlockedHosts(db: Db, after: string, limit: number): Promise<BlockedHostRow[]> {
  return db
    .selectFrom('link_blocked_hosts')
    .selectAll()
    .where('host', '>', after)
    .orderBy('host')
    .limit(limit)
    .execute()
}

/** All of them, or those that are `among` these. */
export async function findBlockedNames(db: Db, among?: string[]): Promise<Set<string>> {
  const query = db.selectFrom('link_blocked_hosts').select('host')
  return new Set((await (among ? query.where('host', 'in', among) : query).execute()).map(({ host }) => host))
}
