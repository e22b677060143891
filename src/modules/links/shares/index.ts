import { NewShare, Share, type ShareKind } from '../../../contracts/shares.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { Part } from '../part.ts'
import { type Shareable, type Sharing, share } from './share.ts'

export interface Shares extends Part {
  offer(kind: ShareKind, shareable: Shareable): void
}

export function mountShares(links: LinksContext, { platform }: ModuleDeps): Shares {
  const sharing: Sharing = {
    links,
    kinds: new Map(),
    secret: platform.key('share keys'),
    limit: platform.rateLimit({
      name: 'links.shares',
      allowed: 200,
      windowMs: 10 * MINUTE_MS,
      message: 'Too many things were shared for the first time',
    }),
  }
  return {
    offer: (kind, shareable) => void sharing.kinds.set(kind, shareable),
    routes(api) {
      api.post(
        '/shares',
        {
          config: { access: 'public' },
          schema: {
            summary: 'Get the short link of a problem, a contest, an invitation, a shared solution or a post',
            body: NewShare,
            response: { 200: Share },
          },
        },
        (request) => share(sharing, { principal: request.principal ?? undefined, address: request.ip }, request.body),
      )
    },
  }
}
