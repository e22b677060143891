import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { CompiledQuery, QueryResult } from 'kysely'
import type { Registry } from 'prom-client'
import { SECOND_MS } from '../clock.ts'
import { splitHosts } from '../config/addresses.ts'
import { Outage } from '../outage.ts'
import type { Logger } from '../telemetry/logger.ts'
import type { Database, Sql } from './database.ts'
import { kyselyOnPostgres } from './postgres-connection.ts'
import { MAX_LAG_MS, openReplica, type Replica } from './replica.ts'
import { createReplicaMetrics } from './replica-metrics.ts'
import { markHistory, type Position, readPrimaryPosition } from './replica-positions.ts'
import { createTrail } from './replica-trail.ts'

const PROBE_EVERY_MS = 250
/** What a probe saw is already old, so a replica that seemed this much too late is still asked. */
const BENEFIT_OF_DOUBT_MS = SECOND_MS
/** For a fresh read: a healthy replica is milliseconds behind. */
const CATCH_UP_PAUSES_MS = [2, 5, 15]

export interface Replicas {
  /** The same database, with `fresh`, `within` and `stale` led to the replicas. */
  route(db: Database): Database
  close(): Promise<void>
}

export interface ReplicaOptions {
  /** One host or several. */
  url: string
  /** To each replica, for reads. */
  connections: number
  db: Database
  log: Logger
  metrics: Registry
}

/** Waits for no replica: until one has shown its position, reads go to the primary. */
export function openReplicas({ url, connections, db: main, log, metrics }: ReplicaOptions): Replicas {
  const trail = createTrail()
  const replicas = [...new Set(splitHosts(url))].map((each) => openReplica(each, connections, trail, log))
  const { countRead, countFailure } = createReplicaMetrics(metrics, replicas)
  const closed = new AbortController()
  let nextPosition: Promise<Position> | undefined
  let hasWarned = false
  let turn = 0

  async function samplePrimary(): Promise<void> {
    const askedAtMs = performance.now()
    try {
      const position = await readPrimaryPosition(main.primary)
      trail.add(position, askedAtMs)
      if (!position.isMarked) await main.transaction(markHistory)
      hasWarned = false
    } catch (error) {
      if (hasWarned || error instanceof Outage) return
      hasWarned = true
      log.warn({ err: error }, "the primary's position is unknown, so replicas are skipped")
    }
  }

  async function repeat(work: () => Promise<void>): Promise<void> {
    const { signal } = closed
    while (!signal.aborted) await Promise.all([work(), sleep(PROBE_EVERY_MS, undefined, { signal }).catch(() => {})])
  }

  /** Callers share a query only if it has not been sent yet: an earlier one could miss their own write. */
  function positionFromNow(): Promise<Position> {
    nextPosition ??= nextTurn().then(() => {
      nextPosition = undefined
      return readPrimaryPosition(main.primary)
    })
    return nextPosition
  }

  /** The least busy of those that seem to have `position`. Equals take turns. */
  function choose(position: Position | undefined): Replica | undefined {
    const fit = position ? replicas.filter((replica) => replica.mayHave(position)) : []
    const leastLoad = Math.min(...fit.map((replica) => replica.load()))
    const idlest = fit.filter((replica) => replica.load() === leastLoad)
    return idlest[turn++ % idlest.length]
  }

  function hasReplica(): boolean {
    const needed = trail.covering(performance.now() - MAX_LAG_MS)
    return needed !== undefined && replicas.some((replica) => replica.mayHave(needed))
  }

  async function readOnReplica<Row>(query: CompiledQuery, lagMs: number): Promise<QueryResult<Row> | undefined> {
    const sinceMs = performance.now() - lagMs
    const replica = choose(trail.covering(sinceMs - BENEFIT_OF_DOUBT_MS))
    if (!replica) return undefined
    const needed = lagMs > 0 ? trail.covering(sinceMs) : await positionFromNow()
    if (!needed) return undefined
    return replica.read<Row>(query, needed, lagMs > 0 ? [] : CATCH_UP_PAUSES_MS).catch(() => void countFailure(replica))
  }

  function reader(primary: Sql<unknown>, lagMs: number): Sql<unknown> {
    return kyselyOnPostgres(async <Row>(query: CompiledQuery) => {
      if (!['SelectQueryNode', 'RawNode'].includes(query.query.kind)) throw new Error('This handle is readonly')
      const result = await readOnReplica<Row>(query, lagMs)
      countRead(result ? 'replica' : 'primary')
      return result ?? primary.executeQuery<Row>(query)
    })
  }

  // Each on its own, so that a silent server delays no other.
  const watching = Promise.all([samplePrimary, ...replicas.map(({ probe }) => probe)].map(repeat))

  return {
    route(db) {
      const readers = new Map<number, Sql<unknown>>()
      function within(lagMs: number): Sql<unknown> {
        const found = readers.get(lagMs) ?? reader(db.primary, lagMs)
        readers.set(lagMs, found)
        return found
      }
      const routed: Database = {
        ...db,
        fresh: within(0),
        within,
        stale: within(MAX_LAG_MS),
        hasReplica,
        tables: <Other>() => routed as unknown as Database<Other>,
      }
      return routed
    },
    async close() {
      closed.abort()
      await Promise.all([watching, ...replicas.map((replica) => replica.close())])
    },
  }
}
