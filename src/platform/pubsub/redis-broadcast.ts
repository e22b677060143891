import { randomUUID } from 'node:crypto'
import type { RedisLink } from '../redis/link.ts'
import type { Broadcast } from './pubsub.ts'

export function createRedisBroadcast({ publish, events, isAway }: RedisLink): Broadcast {
  const sender = randomUUID()
  return {
    send: (text) => publish(sender + text),
    onReceive(listener) {
      events.on('message', (message) => {
        if (!message.startsWith(sender)) listener(message.slice(sender.length))
      })
    },
    onGap: (listener) => void events.on('gap', listener),
    isHearing: () => !isAway(),
  }
}
