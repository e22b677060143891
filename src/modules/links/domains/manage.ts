import { Refusal } from '../../../contracts/errors.ts'
import type { Domain } from '../../../contracts/links/domains.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller } from '../context.ts'
import { requireUnheld } from './claims.ts'
import type { DomainsContext } from './context.ts'
import { requireDnsProof } from './dns-proof.ts'
import { deleteLinksOfDomain, hasLinks } from './domain-links.ts'
import { requireNotSite } from './host.ts'
import { describeDomain, nameClaim, requireDomain } from './read.ts'
import { deleteDomain, findDomain, insertFormerHost, updateDomain } from './store.ts'
import type { DomainRow } from './tables.ts'

export async function addDomain(domains: DomainsContext, { user, origin }: Caller, host: string): Promise<Domain> {
  const domain = await domains.links.domains.register(user, host, origin)
  return describeDomain(domains, user, await findDomain(domains.db.primary, 'domain', domain))
}

async function setVerified(
  domains: DomainsContext,
  { user, origin }: Caller,
  row: DomainRow,
  isVerified: boolean,
  auditAction?: string,
): Promise<Domain> {
  const { links, audit } = domains
  if (isVerified) requireNotSite(row.host, [links.publicUrl(), origin])
  const hasServed = !isVerified && row.verified_host !== null && (await hasLinks(links, row.domain))
  const subject = await nameClaim(domains, row)
  const changed = await links.domains.change(row.host, async (tx) => {
    if (isVerified) await requireUnheld(tx, row)
    if (hasServed) await insertFormerHost(tx, row.host)
    if (auditAction) await audit.record(tx, user, auditAction, subject)
    return updateDomain(tx, row.id, { verified_host: isVerified ? row.host : null })
  })
  return describeDomain(domains, user, changed)
}

export async function verifyByDns(domains: DomainsContext, caller: Caller, id: string): Promise<Domain> {
  const row = await requireDomain(domains, caller.user, id, ['owner', 'admin'])
  if (row.verified_host) return describeDomain(domains, caller.user, row)
  await domains.lookUps.consume(caller.user.id)
  await requireDnsProof(row, domains.dns)
  return setVerified(domains, caller, row, true)
}

export async function verifyByAdmin(
  domains: DomainsContext,
  caller: Caller,
  id: string,
  isVerified: boolean,
): Promise<Domain> {
  const row = await requireDomain(domains, caller.user, id, ['admin'])
  return setVerified(domains, caller, row, isVerified, isVerified ? 'links.verify_domain' : 'links.unverify_domain')
}

/** Its links stop at once, and are deleted in the background. Their keys stay taken should the owner add it again. */
export async function removeDomain(domains: DomainsContext, user: User, id: string, withLinks: boolean): Promise<void> {
  const { links, audit } = domains
  const row = await requireDomain(domains, user, id, ['owner', 'admin'])
  const { host, domain } = row
  const isInUse = await hasLinks(links, domain)
  if (isInUse && !withLinks) {
    throw new Refusal('domain_in_use', `${host} has links. Send with_links=true to delete them too`)
  }
  const subject = await nameClaim(domains, row)
  await links.domains.change(host, async (tx) => {
    await deleteDomain(tx, id)
    if (isInUse && row.verified_host) await insertFormerHost(tx, host)
    if (row.owner_id !== user.id) await audit.record(tx, user, 'links.remove_domain', subject)
    if (withLinks) await links.jobs.enqueue(tx, deleteLinksOfDomain, { domain, before: links.newId() })
  })
}
