import type { AnyTx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import type { LinkAddress } from '../tables.ts'
import type { DecisionCache } from './decision-cache.ts'

/** Tells the caches of every process, if the transaction commits. */
export interface Announcer {
  created(tx: AnyTx, link: LinkAddress): Promise<void>
  changed(tx: AnyTx, link: LinkAddress): Promise<void>
}

const creations = defineChannel<LinkAddress>('links.created')
const changes = defineChannel<LinkAddress>('links.changed')
/** The shared cache holds a link for a day, so a change must reach it even after a crash or an outage. */
const uncache = defineJob<LinkAddress>('links.uncache', { priority: 'high', maxAttempts: 50 })

export function connectChanges(
  { pubsub, jobs }: Pick<Platform, 'pubsub' | 'jobs'>,
  decisions: DecisionCache,
  onError: (error: unknown) => void,
): Announcer {
  // Each listener sets the mark itself. Its next load could otherwise find the old value before the mark arrives.
  function drop(address: LinkAddress): void {
    decisions.markChanged(address).catch(onError)
    decisions.forget(address)
  }

  pubsub.subscribe(creations, decisions.forget)
  pubsub.subscribe(changes, drop)
  jobs.handle(uncache, {
    async run(address) {
      await decisions.markChanged(address)
      // Again, because the first broadcast is lost with a crash or an outage.
      pubsub.publish(changes, address)
    },
  })

  // This process does not wait for its own broadcast: the caller's very next request must see what it did.
  return {
    async created(tx, { short_key, domain }) {
      const address = { short_key, domain }
      tx.afterCommit(() => decisions.forget(address))
      await pubsub.publishOnCommit(tx, creations, address)
    },
    async changed(tx, { short_key, domain }) {
      const address = { short_key, domain }
      tx.afterCommit(() => drop(address))
      await pubsub.publishOnCommit(tx, changes, address)
      await jobs.enqueue(tx, uncache, address)
    },
  }
}
