import type { AnyTx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { toDecision } from './decision.ts'
import type { DecisionCache } from './decision-cache.ts'

/** Tells the caches of every process, if the transaction commits. Some hundred links cost one message, like one. */
export interface Announcer {
  created(tx: AnyTx, ...links: LinkRow[]): Promise<void>
  /** Also for a row that was removed. */
  changed(tx: AnyTx, ...links: LinkAddress[]): Promise<void>
}

const creations = defineChannel<LinkAddress[]>('links.created')
const changes = defineChannel<LinkAddress[]>('links.changed')
/** The shared cache holds a link for a day, so a change must reach it even after a crash or an outage. */
const uncache = defineJob<LinkAddress[]>('links.uncache', { priority: 'high', maxAttempts: 50 })

function addressesOf(links: LinkAddress[]): LinkAddress[] {
  return links.map(({ short_key, domain }) => ({ short_key, domain }))
}

export function connectChanges(
  { pubsub, jobs, clock }: Pick<Platform, 'pubsub' | 'jobs' | 'clock'>,
  decisions: DecisionCache,
  onError: (error: unknown) => void,
): Announcer {
  function forget(addresses: LinkAddress[]): void {
    for (const address of addresses) decisions.forget(address)
  }

  // Each listener sets the mark itself. Its next load could otherwise find the old value before the mark arrives.
  function drop(addresses: LinkAddress[]): void {
    Promise.all(addresses.map(decisions.markChanged)).catch(onError)
    forget(addresses)
  }

  pubsub.subscribe(creations, forget)
  pubsub.subscribe(changes, drop)
  jobs.handle(uncache, {
    async run(addresses) {
      await Promise.all(addresses.map(decisions.markChanged))
      // Again, because the first broadcast is lost with a crash or an outage.
      pubsub.publish(changes, addresses)
    },
  })

  // This process does not wait for its own broadcast: the caller's very next request must see what it did.
  return {
    async created(tx, ...links) {
      if (links.length === 0) return
      const writtenAt = clock.now()
      tx.afterCommit(() => {
        forget(links)
        // An import is mostly links that nobody visits any more. They would push the busy ones out.
        for (const link of links) if (link.import_id === null) decisions.fill(link, toDecision(link), writtenAt)
      })
      await pubsub.publishOnCommit(tx, creations, addressesOf(links))
    },
    async changed(tx, ...links) {
      if (links.length === 0) return
      const addresses = addressesOf(links)
      tx.afterCommit(() => drop(addresses))
      await pubsub.publishOnCommit(tx, changes, addresses)
      await jobs.enqueue(tx, uncache, addresses)
    },
  }
}
