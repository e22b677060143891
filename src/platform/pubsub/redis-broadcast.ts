import { randomUUID } from 'node:crypto'
import type { Redis } from 'ioredis'
import { requireRedis } from '../redis/connection.ts'
import type { Broadcast } from './pubsub.ts'

/** `subscriber` is a connection for this alone. */
export async function openRedisBroadcast(client: Redis, subscriber: Redis, channel: string): Promise<Broadcast> {
  const sender = randomUUID()
  await subscriber.subscribe(channel)
  return {
    async send(text) {
      requireRedis(client)
      await client.publish(channel, sender + text)
    },
    onReceive(listener) {
      subscriber.on('message', (_channel, message: string) => {
        if (!message.startsWith(sender)) listener(message.slice(sender.length))
      })
    },
  }
}
