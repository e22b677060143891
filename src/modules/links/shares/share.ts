import { Refusal } from '../../../contracts/errors.ts'
import type { NewShare, Share, ShareKind } from '../../../contracts/shares.ts'
import type { ModuleName } from '../../../contracts/site.ts'
import { addressKey, type RateLimit } from '../../../platform/limits/rate-limits.ts'
import { hasScope, type Principal, type User } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { shortUrl } from '../domains/names.ts'
import { claimKey } from '../keys/claim.ts'
import { newLinkRow } from '../manage/row.ts'
import { insertLinks } from '../manage/write.ts'
import { findLink } from '../store.ts'
import { ANONYMOUS, type LinkRow } from '../tables.ts'
import { shareKeys } from './keys.ts'

/** One kind of thing that another module lets people share. */
export interface Shareable {
  /** An API key must be allowed to read this module. */
  module: ModuleName
  /** Its page's address is worth something by itself, as an invitation's is. */
  holdsSecret?: boolean
  /** The page's path from the server's root, in ASCII and with no title. Undefined unless the viewer may share it. */
  findPage(viewer: User | undefined, id: string): Promise<string | undefined>
}

export interface Sharing {
  links: LinksContext
  kinds: Map<ShareKind, Shareable>
  secret: Buffer
  limit: RateLimit
}

interface Asker {
  principal: Principal | undefined
  address: string
}

/** It has no owner, so it is in nobody's list or quota and nobody can change it. */
function linkTo({ links, secret, limit }: Sharing, payer: string, target: string, kind: Shareable): Promise<LinkRow> {
  const seed = { owner_id: ANONYMOUS, target }
  return claimKey(shareKeys(secret, kind.holdsSecret ?? false), seed, async (short_key) => {
    const row = newLinkRow({ ...seed, short_key, id: links.newId(), counts_clicks: 0, created_at: links.clock.now() })
    let holder = await findLink(links.db.primary, row)
    if (!holder) {
      await limit.consume(payer)
      const [made] = await links.db.transaction((tx) => insertLinks(links, tx, [row]))
      holder = made ?? (await findLink(links.db.primary, row))
    }
    return holder?.target === target ? holder : undefined
  })
}

/** What is hidden, what is missing and what belongs to a module that is off are refused alike. */
export async function share(sharing: Sharing, { principal, address }: Asker, request: NewShare): Promise<Share> {
  const kind = sharing.kinds.get(request.kind)
  if (kind && principal && !hasScope(principal, `${kind.module}:read`)) {
    throw new Refusal('forbidden', `This needs the scope ${kind.module}:read too`)
  }
  const path = await kind?.findPage(principal?.user, request.id)
  if (!kind || path === undefined) throw new Refusal('not_found', 'There is no such thing that you may share')
  const link = await linkTo(sharing, principal?.user.id ?? addressKey(address), path, kind)
  const publicUrl = sharing.links.publicUrl()
  const url = publicUrl + path
  if (link.taken_down_at !== null) return { url, short_url: null, short_key: null }
  return { url, short_url: shortUrl(link, publicUrl), short_key: link.short_key }
}
