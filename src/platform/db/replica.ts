import { setTimeout as sleep } from 'node:timers/promises'
import type { CompiledQuery, QueryResult } from 'kysely'
import { SECOND_MS } from '../clock.ts'
import { placeOf } from '../config/addresses.ts'
import type { Logger } from '../telemetry/logger.ts'
import { ANSWER_LIMIT_MS, runQuery } from './postgres-connection.ts'
import { createReplicaPool, describeReplicaError, SILENCE_LIMIT_MS } from './replica-pool.ts'
import { hasReached, type Position, type ReplicaPosition, readReplicaPosition } from './replica-positions.ts'
import type { Trail } from './replica-trail.ts'

/** How far a stale read may lag. */
export const MAX_LAG_MS = 5 * SECOND_MS
export const OTHER_HISTORY =
  'it follows an old timeline or another database, or has not caught up since the primary started'
const READS_PER_CONNECTION = 10

export interface Replica {
  /** Its host, port and database. */
  place: string
  /** Asks for its position, and logs a change of its state. Never throws. */
  probe(): Promise<void>
  isUsable(): boolean
  lagMs(): number
  /** Reads that are running or waiting. */
  load(): number
  /** By the last probe, and with room for another read. Only a guess: each read brings its own proof. */
  mayHave(position: Position): boolean
  /** Undefined if it has not reached `needed`, after looking again at the end of each pause. */
  read<Row>(query: CompiledQuery, needed: Position, pausesMs: number[]): Promise<QueryResult<Row> | undefined>
  close(): Promise<void>
}

export function openReplica(url: string, connections: number, trail: Trail, log: Logger): Replica {
  const place = placeOf(url)
  const readers = createReplicaPool(url, connections, ANSWER_LIMIT_MS)
  // A connection of its own, so that busy readers never look like silence.
  const prober = createReplicaPool(url, 1, SILENCE_LIMIT_MS)
  let seen: ReplicaPosition | undefined
  let behindSinceMs: number | undefined
  let state: string | undefined
  let load = 0
  let isClosed = false

  const lagMs = (): number => (behindSinceMs === undefined ? 0 : performance.now() - behindSinceMs)

  function judge(position: ReplicaPosition): string {
    if (position.unfitness) return position.unfitness
    if (position.history !== trail.newest()?.history) return OTHER_HISTORY
    return lagMs() > MAX_LAG_MS ? `it lags by more than ${MAX_LAG_MS / SECOND_MS} seconds` : 'usable'
  }

  function enter(next: string): void {
    if (next === state || isClosed) return
    // Just after the start, the history's mark may still be on its way.
    if (state === undefined && next === OTHER_HISTORY && lagMs() <= MAX_LAG_MS) return
    state = next
    if (state === 'usable') log.info({ replica: place }, 'a replica is in use')
    else log.warn({ replica: place, reason: state }, 'a replica is skipped')
  }

  return {
    place,
    async probe() {
      try {
        seen = await prober.withConnection(({ send }) => readReplicaPosition(send))
        behindSinceMs = trail.behindSince(seen, behindSinceMs)
        enter(judge(seen))
      } catch (error) {
        seen = undefined
        behindSinceMs ??= performance.now()
        enter(describeReplicaError(url, error))
        readers.cut()
        prober.cut()
      }
    },
    isUsable: () => state === 'usable',
    lagMs,
    load: () => load,
    mayHave: (position) => load < connections * READS_PER_CONNECTION && hasReached(seen, position),
    async read<Row>(query: CompiledQuery, needed: Position, pausesMs: number[]) {
      load++
      try {
        return await readers.withConnection(async (connection) => {
          for (const pauseMs of [0, ...pausesMs]) {
            if (hasReached(connection.position, needed)) break
            if (pauseMs > 0) await sleep(pauseMs)
            connection.position = await readReplicaPosition(connection.send)
          }
          return hasReached(connection.position, needed) ? runQuery<Row>(connection.send, query) : undefined
        })
      } finally {
        load--
      }
    },
    async close() {
      isClosed = true
      await Promise.all([readers.end(), prober.end()])
    },
  }
}
