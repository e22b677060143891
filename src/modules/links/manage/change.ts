import { Refusal } from '../../../contracts/errors.ts'
import type { Link, LinkChange } from '../../../contracts/links/links.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { checkTarget } from '../safety/target.ts'
import { deleteListing, type LinkUpdate, putListing, updateOwnLink } from '../store.ts'
import type { LinkAddress } from '../tables.ts'
import { expiryOf } from './expiry.ts'
import { listingOf } from './listing.ts'
import { toLink } from './present.ts'

/** What the request leaves out stays exactly as it is. */
export async function changeLink(
  { db, clock, announce, publicUrl }: LinksContext,
  { user, origin }: Caller,
  address: LinkAddress,
  change: LinkChange,
): Promise<Link> {
  const { url, title, is_active, forward_query } = change
  const expires_at = expiryOf(change, clock.now())
  const update: LinkUpdate = {
    ...(url !== undefined && { target: checkTarget(url, [publicUrl(), origin]) }),
    ...(title !== undefined && { title: title ?? '' }),
    ...(is_active !== undefined && { is_active: is_active ? 1 : 0 }),
    ...(forward_query !== undefined && { forward_query: forward_query ? 1 : 0 }),
    ...(expires_at !== undefined && { expires_at }),
  }
  const changed = await db.transaction(async (tx) => {
    const row = await updateOwnLink(tx, user.id, address, update)
    if (!row) throw new Refusal('link_not_found')
    await putListing(tx, listingOf(row))
    await announce.changed(tx, row)
    return row
  })
  return toLink(changed, publicUrl(), clock.now())
}

/** Drops the target and the title. The key stays taken, so that a printed link never leads somewhere new. */
export function deleteLink({ db, clock, announce }: LinksContext, user: User, address: LinkAddress): Promise<void> {
  return db.transaction(async (tx) => {
    const row = await updateOwnLink(tx, user.id, address, { target: '', title: '', deleted_at: clock.now() })
    if (!row) throw new Refusal('link_not_found')
    await deleteListing(tx, row)
    await announce.changed(tx, row)
  })
}
