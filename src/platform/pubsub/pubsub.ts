import type { AnyTx } from '../db/database.ts'
import { BROADCAST_QUEUE, defineJob, type Jobs } from '../jobs/job.ts'
import { Outage } from '../outage.ts'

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
  /** Called in every process when messages may have been lost, once they flow again. Drop what they keep fresh. */
  onGap(listener: () => void): () => void
  /** False while this process is cut off from the others. */
  isHearing(): boolean
}

/** Carries text to every other process. */
export interface Broadcast {
  send(text: string): Promise<void>
  onReceive(listener: (text: string) => void): void
  onGap(listener: () => void): void
  isHearing(): boolean
}

export interface PubSubDeps {
  /** Absent when there is one server. */
  broadcast: Broadcast | undefined
  jobs: Jobs
  /** True in a command, whose listeners are in another process. */
  isBesideServer: boolean
  onError(error: unknown): void
}

interface Envelope {
  channel: string
  message: unknown
}

const relay = defineJob<Envelope>('platform.publish', {
  queue: BROADCAST_QUEUE,
  priority: 'high',
})

/** Never sent: each process tells its own listeners. */
const gaps = defineChannel<null>('platform.gap')

export function createPubSub({ broadcast, jobs, isBesideServer, onError }: PubSubDeps): PubSub {
  const listeners = new Map<string, Set<(message: never) => void>>()

  function deliver(text: string): void {
    const { channel, message } = JSON.parse(text) as Envelope
    for (const listener of listeners.get(channel) ?? []) {
      try {
        listener(message as never)
      } catch (error) {
        onError(error)
      }
    }
  }

  /** This process's listeners hear it at once, whatever becomes of the broadcast. */
  async function send(envelope: Envelope): Promise<void> {
    const text = JSON.stringify(envelope)
    deliver(text)
    await broadcast?.send(text)
  }

  function publish<Message>(channel: Channel<Message>, message: Message): void {
    send({ channel: channel.name, message }).catch((error) => error instanceof Outage || onError(error))
  }

  function subscribe<Message>(channel: Channel<Message>, listener: (message: Message) => void): () => void {
    const ofChannel = listeners.get(channel.name) ?? new Set()
    listeners.set(channel.name, ofChannel.add(listener))
    return () => void ofChannel.delete(listener)
  }

  broadcast?.onReceive(deliver)
  broadcast?.onGap(() => deliver(JSON.stringify({ channel: gaps.name, message: null })))
  jobs.handle(relay, { run: send })
  jobs.setConcurrency(relay.queue, 100)

  return {
    publish,
    async publishOnCommit(tx, channel, message) {
      if (isBesideServer) await jobs.enqueue(tx, relay, { channel: channel.name, message })
      else tx.afterCommit(() => publish(channel, message))
    },
    subscribe,
    onGap: (listener) => subscribe(gaps, listener),
    isHearing: () => broadcast?.isHearing() ?? true,
  }
}
