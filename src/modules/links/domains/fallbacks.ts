import type { DefaultDomain, Domain, DomainChange } from '../../../contracts/links/domains.ts'
import type { Caller, LinksContext } from '../context.ts'
import { checkTarget, unsafe } from '../safety/target.ts'
import type { DomainsContext } from './context.ts'
import { bareHost, DEFAULT_DOMAIN, hostOf } from './names.ts'
import { describeDomain, nameClaim, requireDomain } from './read.ts'
import { updateDefaultDomain, updateDomain } from './store.ts'

const FIELDS = ['root_url', 'not_found_url'] as const

/** Every path of a custom domain may redirect, its root too, so a fallback that led to one could loop. */
async function checkFallbacks(
  links: LinksContext,
  origin: string,
  change: DomainChange,
  host?: string,
): Promise<DomainChange> {
  const targets = FIELDS.flatMap((field) => {
    const typed = change[field]
    if (!typed) return []
    const url = new URL(checkTarget(typed, [links.publicUrl(), origin], field))
    if (bareHost(url.host) === host || links.domains.isOwnHost(url)) {
      throw unsafe(field, 'url_loop', 'The URL is on a short-link domain of this server')
    }
    return { field, url: url.href }
  })
  await links.screening.check(targets)
  return { ...change, ...Object.fromEntries(targets.map(({ field, url }) => [field, url])) }
}

export async function setFallbacks(
  domains: DomainsContext,
  { user, origin }: Caller,
  id: string,
  change: DomainChange,
): Promise<Domain> {
  const { links, audit } = domains
  const row = await requireDomain(domains, user, id, ['owner', 'admin'])
  const checked = await checkFallbacks(links, origin, change, row.host)
  const subject = await nameClaim(domains, row)
  const changed = await links.domains.change(row.host, async (tx) => {
    if (row.owner_id !== user.id) await audit.record(tx, user, 'links.change_domain', subject)
    return updateDomain(tx, id, checked)
  })
  return describeDomain(domains, user, changed)
}

export async function setDefaultFallback(
  { links, audit }: DomainsContext,
  { user, origin }: Caller,
  change: DefaultDomain,
): Promise<DefaultDomain> {
  const { not_found_url = null } = await checkFallbacks(links, origin, change)
  await links.domains.change('', async (tx) => {
    await updateDefaultDomain(tx, not_found_url)
    await audit.record(tx, user, 'links.change_domain', hostOf(DEFAULT_DOMAIN, links.publicUrl()))
  })
  return { not_found_url }
}
