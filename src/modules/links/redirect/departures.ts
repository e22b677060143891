import { LRUCache } from 'lru-cache'
import type { AnyTx } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import { claimedHost, DEFAULT_DOMAIN } from '../domains/names.ts'
import type { Routing } from '../domains/routing.ts'
import type { Decision } from './decision.ts'
import type { DecisionCache } from './decision-cache.ts'

const MAX_REMEMBERED = 10_000

const departures = defineChannel<string>('links.owner-deleted')

/** Closes a deleted account's links, however many and wherever cached, until a job has deleted them one by one. */
export interface Departures {
  announce(tx: AnyTx, ownerId: string): Promise<void>
  guard(decisions: DecisionCache): DecisionCache
}

export function createDepartures({ pubsub }: Pick<Platform, 'pubsub'>, routing: Pick<Routing, 'route'>): Departures {
  const gone = new LRUCache<string, true>({ max: MAX_REMEMBERED })
  const note = (ownerId: string): void => void gone.set(ownerId, true)
  pubsub.subscribe(departures, note)

  function checked(link: Decision | undefined): Decision | undefined {
    if (!link || link.closure || !gone.has(link.ownerId)) return link
    // A link on a colleague's domain passes to that colleague.
    const isOwn = link.domain === DEFAULT_DOMAIN || routing.route(claimedHost(link.domain))?.ownerId === link.ownerId
    return isOwn ? { ...link, closure: 'withdrawn' } : link
  }

  return {
    async announce(tx, ownerId) {
      tx.afterCommit(() => note(ownerId))
      await pubsub.publishOnCommit(tx, departures, ownerId)
    },
    guard: (decisions) => ({
      ...decisions,
      peek: (domain, key) => checked(decisions.peek(domain, key)),
      get: (domain, key) => decisions.get(domain, key).then(checked),
    }),
  }
}
