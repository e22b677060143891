import type { AnyTx } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import { insertChange } from '../changes/store.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { toDecision } from './decision.ts'
import { type DecisionCache, nameOf } from './decision-cache.ts'

/** Tells the caches of every process, if the transaction commits. Some hundred links cost one message, like one. */
export interface Announcer {
  created(tx: AnyTx, ...links: LinkRow[]): Promise<void>
  /** Also for a row that was removed. */
  changed(tx: AnyTx, ...links: LinkAddress[]): Promise<void>
}

const creations = defineChannel<string[]>('links.created')
/** Only quicker than the log of changes, which has the last word. */
const changes = defineChannel<string[]>('links.changed')

const nameOfLink = ({ domain, short_key }: LinkAddress): string => nameOf(domain, short_key)

export function createAnnouncer(
  { pubsub, newId }: Pick<Platform, 'pubsub' | 'newId'>,
  { forget, recent, beginFill }: DecisionCache,
  unshare: (name: string) => void,
): Announcer {
  pubsub.subscribe(creations, (names) => names.forEach(forget))
  pubsub.subscribe(changes, recent.hear)

  // This process does not wait for its own broadcast: the caller's very next request must see what it did.
  return {
    async created(tx, ...links) {
      if (links.length === 0) return
      const names = links.map(nameOfLink)
      const fill = beginFill()
      tx.afterCommit(() => {
        names.forEach(forget)
        // An import is mostly links that nobody visits any more. They would push the busy ones out.
        for (const link of links) if (link.import_id === null) fill(nameOfLink(link), toDecision(link))
      })
      await pubsub.publishOnCommit(tx, creations, names)
    },
    async changed(tx, ...links) {
      if (links.length === 0) return
      const names = links.map(nameOfLink)
      await insertChange(tx.tables(), newId(), names)
      tx.afterCommit(() => {
        recent.hear(names)
        // For whoever hears this, but cannot read the log or read it before a shard had committed.
        names.forEach(unshare)
      })
      await pubsub.publishOnCommit(tx, changes, names)
    },
  }
}
