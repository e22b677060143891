import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Job as BullJob, Queue, UnrecoverableError, Worker } from 'bullmq'
import { SECOND_MS } from '../clock.ts'
import { createPoller } from '../poller.ts'
import type { RedisClient } from '../redis/clients.ts'
import type { Logger } from '../telemetry/logger.ts'
import { type Broker, type BullData, createRelay } from './relay.ts'
import { claimOffered, hasDueOrRunning, withdrawOffer } from './relay-store.ts'
import { LEASE_MS, POLL_MS, type Runner, type RunnerDeps, STOP_GRACE_MS, trackRunningJobs } from './running-jobs.ts'

const DRAIN_POLL_MS = 10
/** After this the process serves, and its workers start when they can. */
const START_WAIT_MS = 10 * SECOND_MS

export interface BullBroker extends Broker {
  close(): Promise<void>
}

/** The hash tag keeps one queue's keys on one node of a Redis Cluster. */
const prefixOf = (prefix: string, queue: string): string => `${prefix}{${queue}}`

export function createBroker(client: RedisClient, prefix: string, isAway: () => boolean): BullBroker {
  const queues = new Map<string, Queue<BullData>>()
  return {
    client,
    isAway,
    prefix,
    queue(name) {
      const known = queues.get(name)
      if (known) return known
      const options = { connection: client, prefix: prefixOf(prefix, name), streams: { events: { maxLen: 100 } } }
      // The connection logs its own errors.
      const queue = new Queue<BullData>(name, options).on('error', () => {})
      queues.set(name, queue)
      // BullMQ never repeats a start that failed.
      queue
        .waitUntilReady()
        .catch(() => {
          queues.delete(name)
          return queue.close()
        })
        .catch(() => {})
      return queue
    },
    close: async () => void (await Promise.allSettled([...queues.values()].map((queue) => queue.close()))),
  }
}

class FailedAttempt extends Error {
  readonly retryInMs: number

  constructor(message: string, retryInMs: number) {
    super(message)
    this.retryInMs = retryInMs
  }
}

/**
 * BullMQ decides where and when a job runs, and tries it again. The row notes the attempt and who is at it, so that
 * losing Redis neither resets the count nor starts a running job a second time. `connection` must wait through outages.
 */
export async function startBullRunner(deps: RunnerDeps, broker: Broker, connection: RedisClient): Promise<Runner> {
  const { db, clock, log, registrations } = deps
  const running = trackRunningJobs(deps)
  const relay = createRelay(deps, broker)

  async function work({ name, data }: BullJob<BullData>): Promise<string> {
    if (!registrations.has(name)) {
      await db.transaction((tx) => withdrawOffer(tx, data.row))
      return 'left for a process that has its module'
    }
    const claim = await db.transaction((tx) =>
      claimOffered(tx, data.row, randomUUID(), clock.now(), clock.now() + LEASE_MS),
    )
    if (!claim) return 'not needed'
    const result = await running.run(claim)
    if (result.outcome === 'retried') throw new FailedAttempt(result.error, result.retryInMs)
    if (result.outcome === 'dead') throw new UnrecoverableError(result.error)
    return result.outcome
  }

  const createWorker = ([queue, concurrency]: [string, number]): Worker<BullData> =>
    new Worker<BullData>(queue, work, {
      connection,
      prefix: prefixOf(broker.prefix, queue),
      concurrency,
      autorun: false,
      lockDuration: LEASE_MS,
      stalledInterval: 2 * SECOND_MS,
      runRetryDelay: SECOND_MS,
      // The row counts a crash as an attempt, against the job's own limit.
      maxStalledCount: 1000,
      settings: {
        // Any other error is the database's, and must not keep jobs waiting once that is back.
        backoffStrategy: (_made, _type, error) => (error instanceof FailedAttempt ? error.retryInMs : 2 * SECOND_MS),
      },
    }).on('error', (error) => logWorkerError(log, queue, error, broker))

  /** While Redis is away, rows simply wait. */
  const withRedis = (step: () => Promise<void>) => async (): Promise<void> => {
    if (!broker.isAway()) await step()
  }
  const offerNew = withRedis(() => deps.enqueueScheduled().then(relay.offerNew))
  let owesSweep = false
  const sweepInTurn = withRedis(async () => {
    owesSweep ||= await relay.takeSweepTurn()
    if (owesSweep) await relay.sweep()
    owesSweep = false
  })
  const offers = createPoller(POLL_MS, offerNew, log, 'offer jobs to BullMQ')
  const sweeps = createPoller(SECOND_MS, sweepInTurn, log, 'look for lost jobs')
  const leases = createPoller(POLL_MS, running.renewLeases, log, 'renew the leases of running jobs')
  let isStopped = false

  let workers: Worker<BullData>[] = []

  /** Redis may be away when the process starts, or go away just then. */
  const startWorkers = withRedis(async () => {
    if (workers.length > 0) return
    workers = [...deps.slots()].map(createWorker)
    try {
      await Promise.all(workers.map((worker) => worker.waitUntilReady()))
    } catch (error) {
      for (const worker of workers.splice(0)) worker.close(true).catch(() => {})
      throw error
    }
    // First the offers, so that a backlog starts in the order of its priorities.
    await offers.now()
    if (isStopped) return
    for (const worker of workers) worker.run().catch((error) => log.error({ err: error }, 'a queue stopped working'))
  })
  const starts = createPoller(SECOND_MS, startWorkers, log, 'start the workers of BullMQ')
  await Promise.race([starts.now(), sleep(START_WAIT_MS, undefined, { ref: false })])

  return {
    wake: () => void offers.now(),
    async drain() {
      const slots = deps.slots()
      const names = [...registrations.values()].filter(({ job }) => slots.has(job.queue)).map(({ job }) => job.name)
      await offers.now()
      while (!isStopped && (await hasDueOrRunning(db.primary, names, clock.now()))) await sleep(DRAIN_POLL_MS)
    },
    async stop() {
      isStopped = true
      // Not awaited: a start may be waiting for Redis.
      void starts.stop()
      // Closing takes no new jobs and waits for those under way, which the interruption ends.
      const closed = Promise.all(
        workers.map((worker) => worker.close(broker.isAway() || connection.status !== 'ready')),
      )
      // The relay first: it would take a row back while BullMQ still holds the interrupted job.
      await Promise.all([offers.stop(), sweeps.stop()])
      await running.interrupt()
      await leases.stop()
      await Promise.race([closed, sleep(STOP_GRACE_MS, undefined, { ref: false })])
    },
  }
}

/** None of these loses a job. An outage is logged once, by the link. */
function logWorkerError(log: Logger, queue: string, { message }: Error, broker: Broker): void {
  if (!broker.isAway()) log.warn({ queue, reason: message }, 'BullMQ reported a fault')
}
