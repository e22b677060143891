import type { AnyTx } from '../db/database.ts'
import { defineJob, type Jobs } from '../jobs/job.ts'

export interface Channel<Message> {
  name: string
  /** Never set: it carries the type. A message travels as JSON. */
  message?: Message
}

export function defineChannel<Message>(name: string): Channel<Message> {
  return { name }
}

/** Reaches the listeners of every process, at most once. Whatever must not be lost is a job. */
export interface PubSub {
  publish<Message>(channel: Channel<Message>, message: Message): void
  /** Publishes if the transaction commits. From a command, it reaches the running server through the outbox. */
  publishOnCommit<Message>(tx: AnyTx, channel: Channel<Message>, message: Message): Promise<void>
  /** Returns the function that unsubscribes. */
  subscribe<Message>(channel: Channel<Message>, listener: (message: Message) => void): () => void
}

export interface PubSubDeps {
  jobs: Jobs
  /** True in a command, whose listeners are in another process. */
  isBesideServer: boolean
  onError(error: unknown): void
}

const relay = defineJob<{ channel: string; message: unknown }>('platform.publish', {
  queue: 'publish',
  priority: 'high',
})

export function createLocalPubSub({ jobs, isBesideServer, onError }: PubSubDeps): PubSub {
  const listeners = new Map<string, Set<(message: never) => void>>()

  function publish<Message>(channel: Channel<Message>, message: Message): void {
    const copy = JSON.parse(JSON.stringify(message)) as never
    for (const listener of listeners.get(channel.name) ?? []) {
      try {
        listener(copy)
      } catch (error) {
        onError(error)
      }
    }
  }

  jobs.handle(relay, { run: async ({ channel, message }) => publish({ name: channel }, message) })
  jobs.setConcurrency(relay.queue, 100)

  return {
    publish,
    async publishOnCommit(tx, channel, message) {
      if (isBesideServer) await jobs.enqueue(tx, relay, { channel: channel.name, message })
      tx.afterCommit(() => publish(channel, message))
    },
    subscribe(channel, listener) {
      const ofChannel = listeners.get(channel.name) ?? new Set()
      listeners.set(channel.name, ofChannel.add(listener))
      return () => void ofChannel.delete(listener)
    },
  }
}
