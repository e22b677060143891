import { EventEmitter } from 'node:events'
import type { Redis } from 'ioredis'
import { Outage } from '../outage.ts'
import type { Logger } from '../telemetry/logger.ts'
import { duplicateOnce, type RedisClient } from './clients.ts'
import { createGenerations } from './generation.ts'
import { findPrimaries, type Primaries, readRunId } from './primaries.ts'

const TICK_MS = 250
/** Silence is counted in ticks, so that a pause of this process is not taken for one of Redis. */
const SILENT_TICKS = 8
/** A message that only makes the other processes read the generation at once. */
const RENEWED = ''
/** Redis understood the command and found fault with it, which says nothing about its health. */
const BAD_COMMAND = /^(ERR|WRONGTYPE|CROSSSLOT) (?!.*(OOM|READONLY|max number of clients))/

/** `prefix` is that of the current generation. */
type Step<Result> = (client: RedisClient, prefix: string) => Promise<Result>

/** Both reject with an `Outage`: at once while Redis is away, and as soon as it is found to be. */
export interface Keyspace {
  run<Result>(step: Step<Result>): Promise<Result>
  /** For a write that must not miss: it is repeated if another process has begun a new generation meanwhile. */
  change<Result>(step: Step<Result>): Promise<Result>
}

/**
 * This process's hold on Redis. Whatever breaks it (a closed connection, silence, a refused write, another primary)
 * makes all of Redis count as away, until the process has subscribed anew and begun a new generation.
 */
export interface RedisLink extends Keyspace {
  /** `gap`: broadcasts may have been missed. */
  events: EventEmitter<{ message: [string]; gap: [] }>
  /** The first attempt, which rejects with its cause. */
  open(): Promise<void>
  /** Goes on without Redis, until it answers. */
  lose(cause: unknown): void
  publish(text: string): Promise<void>
  isAway(): boolean
  /** Equal in processes on the same servers. Empty while Redis is away. */
  placeId(): string
  connections(): { publisher: Redis; subscriber: Redis } | undefined
  close(): void
}

interface Hold {
  primaries: Primaries
  subscriber: Redis
  generation: string
  /** Of the steps under way. */
  rejects: Set<(error: Error) => void>
  beatTicks: number | undefined
}

export function createRedisLink(client: RedisClient, prefix: string, log: Logger): RedisLink {
  const channel = `${prefix}broadcast`
  const generations = createGenerations(client, prefix)
  const events: RedisLink['events'] = new EventEmitter()
  let hold: Hold | undefined
  let wasLost = false
  let isTaking = false
  let isClosed = false

  const away = (): Outage => new Outage('Redis does not answer')
  const onClose = (): void => lose(new Error('the connection closed'))

  function letGo(): void {
    if (!hold) return
    const { primaries, subscriber, rejects } = hold
    hold = undefined
    for (const connection of [subscriber, ...primaries.servers]) connection.off('close', onClose)
    subscriber.disconnect()
    for (const reject of rejects) reject(away())
  }

  function lose(cause: unknown): void {
    // Only the message: the error of a refused login carries the command, and with it the password.
    if (!isClosed) log.error({ reason: (cause as Error).message }, 'Redis does not answer')
    wasLost = true
    letGo()
  }

  async function take(): Promise<void> {
    const primaries = await findPrimaries(client)
    const subscriber = duplicateOnce(primaries.home)
    let hasClosed = false
    function noteClose(): void {
      hasClosed = true
    }
    const connections = [subscriber, ...primaries.servers]
    for (const connection of connections) connection.on('close', noteClose)
    try {
      await subscriber.connect()
      if ((await readRunId(subscriber)) !== primaries.homeRunId) throw new Error('the primary has just changed')
      subscriber.on('message', (_channel, text: string) => {
        if (text === RENEWED) follow().catch(() => {})
        else events.emit('message', text)
      })
      await subscriber.subscribe(channel)
      // Finds a replica, a full server or a user who may not write, now rather than in someone's request.
      await client.set(`${prefix}probe`, '', 'PX', 1)
      const { current, ended } = await generations.join(primaries.id, wasLost)
      if (ended) await primaries.home.publish(channel, RENEWED)
      if (hasClosed || isClosed) throw new Error('Connection is closed')
      hold = { primaries, subscriber, generation: current, rejects: new Set(), beatTicks: undefined }
      for (const connection of connections) connection.on('close', onClose)
      if (ended) generations.sweep(ended, primaries.servers).catch(() => {})
    } catch (error) {
      subscriber.disconnect()
      throw error
    } finally {
      for (const connection of connections) connection.off('close', noteClose)
    }
  }

  function held<Result>(step: (mine: Hold) => Promise<Result>): Promise<Result> {
    const mine = hold
    if (!mine) return Promise.reject(away())
    return new Promise((resolve, reject) => {
      mine.rejects.add(reject)
      step(mine)
        .then((result) => {
          if (!mine.primaries.areCurrent()) throw new Error('the cluster has other primaries')
          resolve(result)
        })
        .catch((error: Error) => {
          if (BAD_COMMAND.test(error.message)) reject(error)
          else if (hold === mine) lose(error)
        })
        .finally(() => mine.rejects.delete(reject))
    })
  }

  /** Resolves to the current generation. */
  function follow(): Promise<string> {
    return held(async (mine) => {
      const known = mine.generation
      const current = await generations.read(known)
      if (current !== known && mine.generation === known && hold === mine) {
        mine.generation = current
        events.emit('gap')
      }
      return current
    })
  }

  async function beat(mine: Hold): Promise<void> {
    mine.beatTicks = 0
    const { subscriber, primaries } = mine
    const pings = held(() => Promise.all([subscriber, ...primaries.servers].map((each) => each.ping())))
    await Promise.allSettled([follow(), pings])
    mine.beatTicks = undefined
  }

  async function retake(): Promise<void> {
    if (!wasLost || isTaking || client.status !== 'ready') return
    isTaking = true
    await take().catch(() => {})
    isTaking = false
    if (!hold) return
    log.info('Redis answers again')
    events.emit('gap')
  }

  const timer = setInterval(() => {
    if (!hold) void retake()
    else if (hold.beatTicks === undefined) void beat(hold)
    else if (++hold.beatTicks >= SILENT_TICKS) lose(new Error('it is silent'))
  }, TICK_MS)

  return {
    events,
    open: take,
    lose,
    run: (step) => held(({ generation }) => step(client, generations.prefixOf(generation))),
    async change(step) {
      for (;;) {
        const [used, result] = await held(async ({ generation }) => {
          return [generation, await step(client, generations.prefixOf(generation))] as const
        })
        if ((await follow()) === used) return result
      }
    },
    publish: async (text) => void (await held(({ primaries }) => primaries.home.publish(channel, text))),
    isAway: () => hold === undefined,
    placeId: () => hold?.primaries.id ?? '',
    connections: () => hold && { publisher: hold.primaries.home, subscriber: hold.subscriber },
    close() {
      isClosed = true
      clearInterval(timer)
      letGo()
    },
  }
}
