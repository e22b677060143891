import { domainToASCII, domainToUnicode } from 'node:url'
import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Domain, DomainSearch } from '../../../contracts/links/domains.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { hasRole, toPerson, type User } from '../../accounts/index.ts'
import type { DomainsContext } from './context.ts'
import { recordOf } from './dns-proof.ts'
import { hostOf, isSiteHost } from './names.ts'
import { findColleagues, findDomain, findDomains } from './store.ts'
import type { DomainRow } from './tables.ts'

/** The domain, if the user has one of these roles on it. Whoever has none is not told that it exists. */
export async function requireDomain(
  { db, links }: DomainsContext,
  user: User,
  id: string,
  allowed: Domain['role'][],
): Promise<DomainRow> {
  const row = await findDomain(db.primary, 'id', id)
  const held: Domain['role'][] = hasRole(user, 'admin') ? ['admin'] : []
  if (row && (await links.domains.mayManage(user, row.domain)))
    held.push(row.owner_id === user.id ? 'owner' : 'colleague')
  if (!row || held.length === 0) throw new Refusal('domain_not_found')
  if (!held.some((role) => allowed.includes(role))) throw new Refusal('forbidden', "Ask the domain's owner")
  return row
}

/** For the audit log. Several accounts may claim one host. */
export async function nameClaim({ directory }: DomainsContext, { host, owner_id }: DomainRow): Promise<string> {
  return `${host} (@${(await directory.findById(owner_id))?.username ?? owner_id})`
}

async function describeAll({ db, directory, links }: DomainsContext, user: User, rows: DomainRow[]): Promise<Domain[]> {
  const ids = rows.map((row) => row.id)
  const shares = await findColleagues(db.primary, ids)
  const users = await directory.load([...rows.map((row) => row.owner_id), ...shares.map((share) => share.user_id)])
  return rows.flatMap((row) => {
    const owner = users.get(row.owner_id)
    if (!owner) return []
    const colleagues = shares.flatMap((share) => (share.domain_id === row.id && users.get(share.user_id)) || [])
    const role = owner.id === user.id ? 'owner' : colleagues.some(({ id }) => id === user.id) ? 'colleague' : 'admin'
    return {
      id: row.id,
      host: row.host,
      display_host: domainToUnicode(row.host),
      name: hostOf(row.domain, links.publicUrl()),
      owner: toPerson(owner),
      role,
      is_verified: row.verified_host !== null,
      is_usable: role !== 'admin' && !isSiteHost(row.host, links.publicUrl()),
      record: recordOf(row),
      root_url: row.root_url,
      not_found_url: row.not_found_url,
      colleagues: colleagues.map(toPerson),
      created_at: toTime(row.created_at),
    }
  })
}

/** Without a row, the domain was removed meanwhile. */
export async function describeDomain(domains: DomainsContext, user: User, row: DomainRow | undefined): Promise<Domain> {
  const [domain] = await describeAll(domains, user, row ? [row] : [])
  if (!domain) throw new Refusal('domain_not_found')
  return domain
}

export async function listDomains(
  domains: DomainsContext,
  user: User,
  whose: 'own' | 'all',
  { q = '', cursor, limit }: DomainSearch,
): Promise<Page<Domain>> {
  const text = /^[ -~]*$/.test(q) ? q : domainToASCII(q) || q
  const filter = { ...(whose === 'own' && { userId: user.id }), text, before: idCursor(cursor), limit: limit + 1 }
  const { items, next_cursor } = toPage(
    await findDomains(domains.db.primary, filter),
    limit,
    (row) => row.id,
    (row) => row,
  )
  return { items: await describeAll(domains, user, items), next_cursor }
}
