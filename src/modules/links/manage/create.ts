import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Link, NewLink } from '../../../contracts/links/links.ts'
import type { Caller, LinksContext } from '../context.ts'
import { resolveDomain } from '../domains/names.ts'
import { isReserved } from '../keys/keys.ts'
import { checkTarget } from '../safety/target.ts'
import { insertLinkIfFree, putListing } from '../store.ts'
import type { LinkRow } from '../tables.ts'
import { expiryOf } from './expiry.ts'
import { listingOf } from './listing.ts'
import { toLink } from './present.ts'

const KEY_ATTEMPTS = 10

/** Checks a request and makes the row for it. Its key is the alias, or a first random try. */
export function draftLink(links: LinksContext, ownerId: string, request: NewLink, origin?: string): LinkRow {
  const alias = request.custom_alias
  if (alias && isReserved(alias)) {
    throw invalidFields({ field: 'custom_alias', code: 'alias_reserved', message: 'The server itself uses this path' })
  }
  const nowMs = links.clock.now()
  return {
    short_key: alias || links.keys.next(),
    domain: resolveDomain(request.domain, links.publicUrl()),
    id: links.newId(),
    owner_id: ownerId,
    target: checkTarget(request.url, origin ? [links.publicUrl(), origin] : [links.publicUrl()]),
    title: request.title ?? '',
    is_alias: alias ? 1 : 0,
    is_active: 1,
    forward_query: request.forward_query ? 1 : 0,
    counts_clicks: 1,
    forces_preview: 0,
    tags: '[]',
    variants: '[]',
    rules: '[]',
    password_hash: null,
    max_clicks: null,
    used_clicks: 0,
    imported_clicks: 0,
    import_id: null,
    taken_down_at: null,
    created_at: nowMs,
    starts_at: null,
    expires_at: expiryOf(request, nowMs) ?? null,
    deleted_at: null,
  }
}

/** False when the key is taken, or ever was. */
export function addLinkIfFree({ db, announce }: LinksContext, row: LinkRow): Promise<boolean> {
  return db.transaction(async (tx) => {
    if (!(await insertLinkIfFree(tx, row))) return false
    await putListing(tx, listingOf(row))
    await announce.created(tx, row)
    return true
  })
}

async function addUnderFreeKey(links: LinksContext, draft: LinkRow): Promise<LinkRow> {
  for (let row = draft, attempt = 1; attempt <= KEY_ATTEMPTS; attempt++) {
    if (await addLinkIfFree(links, row)) return row
    if (row.is_alias) throw new Refusal('alias_taken', `The alias ${row.short_key} is in use, or was before`)
    row = { ...row, short_key: links.keys.next() }
  }
  throw new Refusal('unavailable', 'No free key was found', { retryAfterMs: 1000 })
}

export async function shorten(links: LinksContext, { user, address, origin }: Caller, request: NewLink): Promise<Link> {
  const draft = draftLink(links, user.id, request, origin)
  const row = await links.limits.within(user, address, 1, () => addUnderFreeKey(links, draft))
  return toLink(row, links.publicUrl(), links.clock.now())
}
