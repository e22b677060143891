import type { Sql } from '../../../platform/db/database.ts'
import { contains } from '../../../platform/db/search.ts'
import type { ColleagueRow, DomainRow, DomainTables, RoutingRow } from './tables.ts'

type Db = Sql<DomainTables>

export interface DomainFilter {
  /** Only those that this account owns or shares. */
  userId?: string
  ownerId?: string
  host?: string
  domain?: string
  text?: string | undefined
  isVerified?: true
  before?: string | undefined
  limit: number
}

/** Newest first. */
export function findDomains(db: Db, filter: DomainFilter): Promise<DomainRow[]> {
  const { userId, ownerId, host, domain, text, isVerified, before, limit } = filter
  let query = db.selectFrom('link_domains').selectAll().orderBy('id', 'desc').limit(limit)
  if (userId) {
    const shared = db.selectFrom('link_domain_colleagues').select('domain_id').where('user_id', '=', userId)
    query = query.where((eb) => eb('owner_id', '=', userId).or('id', 'in', shared))
  }
  if (ownerId) query = query.where('owner_id', '=', ownerId)
  if (host !== undefined) query = query.where('host', '=', host)
  if (domain !== undefined) query = query.where('domain', '=', domain)
  if (text) query = query.where(contains('host', text))
  if (isVerified) query = query.where('verified_host', 'is not', null)
  if (before) query = query.where('id', '<', before)
  return query.execute()
}

export function findDomain(
  db: Db,
  by: 'id' | 'domain' | 'verified_host',
  value: string,
): Promise<DomainRow | undefined> {
  return db.selectFrom('link_domains').selectAll().where(by, '=', value).executeTakeFirst()
}

export async function insertDomain(db: Db, row: DomainRow): Promise<void> {
  await db.insertInto('link_domains').values(row).execute()
}

export type DomainUpdate = Partial<Pick<DomainRow, 'verified_host' | 'root_url' | 'not_found_url'>>

export function updateDomain(db: Db, id: string, update: DomainUpdate): Promise<DomainRow | undefined> {
  return db
    .updateTable('link_domains')
    .set({ id, ...update })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst()
}

export async function deleteDomain(db: Db, id: string): Promise<void> {
  await db.deleteFrom('link_domains').where('id', '=', id).execute()
}

export async function findColleagues(db: Db, domainIds: string[]): Promise<ColleagueRow[]> {
  if (domainIds.length === 0) return []
  return db
    .selectFrom('link_domain_colleagues')
    .selectAll()
    .where('domain_id', 'in', domainIds)
    .orderBy('user_id')
    .execute()
}

export async function insertColleague(db: Db, row: ColleagueRow): Promise<void> {
  await db
    .insertInto('link_domain_colleagues')
    .values(row)
    .onConflict((c) => c.doNothing())
    .execute()
}

export async function deleteColleague(db: Db, row: ColleagueRow): Promise<void> {
  await db
    .deleteFrom('link_domain_colleagues')
    .where((eb) => eb.and({ ...row }))
    .execute()
}

export async function insertFormerHost(db: Db, host: string): Promise<void> {
  await db
    .insertInto('link_former_hosts')
    .values({ host })
    .onConflict((c) => c.doNothing())
    .execute()
}

export async function isFormerHost(db: Db, host: string): Promise<boolean> {
  return (await db.selectFrom('link_former_hosts').select('host').where('host', '=', host).execute()).length > 0
}

export async function findFormerHosts(db: Db, after: string, limit: number): Promise<string[]> {
  const query = db.selectFrom('link_former_hosts').select('host').where('host', '>', after)
  return (await query.orderBy('host').limit(limit).execute()).map((row) => row.host)
}

export async function readRouting(db: Db): Promise<RoutingRow> {
  const row = await db.selectFrom('link_routing').selectAll().executeTakeFirst()
  return row ?? { id: 1, revision: 0, not_found_url: null }
}

/** Holds the row until the transaction ends. */
export async function reviseRouting(db: Db): Promise<void> {
  await db
    .insertInto('link_routing')
    .values({ id: 1, revision: 1, not_found_url: null })
    .onConflict((c) => c.column('id').doUpdateSet((eb) => ({ revision: eb('link_routing.revision', '+', 1) })))
    .execute()
}

export async function updateDefaultDomain(db: Db, not_found_url: string | null): Promise<void> {
  await db.updateTable('link_routing').set({ not_found_url }).execute()
}
