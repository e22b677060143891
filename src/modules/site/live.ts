import { invalidFields } from '../../contracts/errors.ts'
import { type LiveEvent, MAX_LIVE_TOPICS } from '../../contracts/site.ts'
import type { AnyTx } from '../../platform/db/database.ts'
import { defineChannel, type PubSub } from '../../platform/pubsub/pubsub.ts'
import { confinementChanged, type Principal } from '../accounts/index.ts'

/** Asked for each event and each listener, so a listener loses a topic the moment they may no longer see it. It checks the scope too. */
export type MayHear = (principal: Principal, id: string) => Promise<boolean>

/** Events are hints, delivered at most once. A page reads the current state whenever its stream opens. */
export interface Topic<Data> {
  publish(id: string, data: Data): void
  publishOnCommit(tx: AnyTx, id: string, data: Data): Promise<void>
}

export interface Live {
  /** Browsers name one topic of this kind as `kind:id`. A confined account hears it only with `allowConfined`. */
  defineTopic<Data>(kind: string, mayHear: MayHear, options?: { allowConfined: boolean }): Topic<Data>
}

export interface LiveHub extends Live {
  /** Passes on every event of these topics, unchecked. Returns the function that stops it. */
  listen(topics: string[], listener: (event: LiveEvent) => void): () => void
  mayHear(principal: Principal, topic: string): Promise<boolean>
  /** Called when events may have been lost. */
  onGap: PubSub['onGap']
}

const channel = defineChannel<LiveEvent>('live')

/** Nobody may hear it. It only makes the streams of one account look at that account again. */
export const accountTopic = (userId: string): string => `account-changed:${userId}`

export function createLiveHub(pubsub: PubSub): LiveHub {
  const rules = new Map<string, MayHear>()
  const listeners = new Map<string, Set<(event: LiveEvent) => void>>()
  function pass(event: LiveEvent): void {
    for (const listener of listeners.get(event.topic) ?? []) listener(event)
  }
  pubsub.subscribe(channel, pass)
  pubsub.subscribe(confinementChanged, ({ userIds }) => {
    for (const id of userIds) pass({ topic: accountTopic(id), data: null })
  })

  return {
    onGap: pubsub.onGap,
    defineTopic(kind, mayHear, options) {
      rules.set(kind, async (principal, id) => {
        if (principal.user.confinement !== null && !options?.allowConfined) return false
        return mayHear(principal, id)
      })
      return {
        publish: (id, data) => pubsub.publish(channel, { topic: `${kind}:${id}`, data }),
        publishOnCommit: (tx, id, data) => pubsub.publishOnCommit(tx, channel, { topic: `${kind}:${id}`, data }),
      }
    },
    listen(topics, listener) {
      for (const topic of topics) listeners.set(topic, (listeners.get(topic) ?? new Set()).add(listener))
      return () => {
        for (const topic of topics) {
          listeners.get(topic)?.delete(listener)
          if (listeners.get(topic)?.size === 0) listeners.delete(topic)
        }
      }
    },
    async mayHear(principal, topic) {
      const colon = topic.indexOf(':')
      return (await rules.get(topic.slice(0, colon))?.(principal, topic.slice(colon + 1))) ?? false
    },
  }
}

export function parseTopics(list: string): string[] {
  const topics = [...new Set(list.split(','))]
  if (topics.length > MAX_LIVE_TOPICS || !topics.every((topic) => /^[a-z_-]+:.+$/.test(topic))) {
    const message = `Name up to ${MAX_LIVE_TOPICS} topics of the form kind:id`
    throw invalidFields({ field: 'topics', code: 'invalid', message })
  }
  return topics
}
