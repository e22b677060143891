import type { LinksContext } from '../../context.ts'
import { DEFAULT_DOMAIN, isOnServer } from '../../domains/names.ts'
import { targetsOf } from '../../manage/row.ts'
import { findLink } from '../../store.ts'
import type { LinkRow } from '../../tables.ts'
import { keyIn } from '../refs.ts'

const MAX_FOLLOWED = 20

/** Where this server sends a visitor of the URL, by its tables alone. */
async function follow({ db, domains, publicUrl }: LinksContext, url: URL): Promise<{ id?: string; targets: string[] }> {
  const route = domains.isOwnHost(url) ? domains.route(url.host) : undefined
  if (!route && !isOnServer(url, [publicUrl()])) return { targets: [] }
  const link = await findLink(db.primary, { short_key: keyIn(url.href), domain: route?.domain ?? DEFAULT_DOMAIN })
  if (link)
    return { id: link.id, targets: link.deleted_at === null && link.taken_down_at === null ? targetsOf(link) : [] }
  const fallback = url.pathname === '/' ? route?.rootUrl : route?.notFoundUrl
  return { targets: fallback ? [fallback] : [] }
}

/** A target can become ours after it was stored: its domain is verified, or the site moves. A mere chain does no harm. */
export async function leadsToItself(links: LinksContext, link: LinkRow): Promise<boolean> {
  const reached = new Set(targetsOf(link))
  let followed = 0
  for (const target of reached) {
    const { id, targets } = await follow(links, new URL(target))
    if (id === link.id) return true
    if (targets.length > 0 && ++followed > MAX_FOLLOWED) break
    for (const next of targets) reached.add(next)
  }
  return false
}
