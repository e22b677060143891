import type { Registry } from 'prom-client'
import { DAY_MS } from '../clock.ts'
import { isChosen, type QueueChoice } from '../config/queue-choice.ts'
import { deleteInSlices } from '../db/prune.ts'
import type { AttemptDeps, Registration } from './attempt.ts'
import { createDeadLetters, type DeadLetters } from './dead-letters.ts'
import { BROADCAST_QUEUE, defineJob, type Job, type Jobs, priorityNumber, type Subscription } from './job.ts'
import { registerJobMetrics } from './metrics.ts'
import {
  countByJob,
  countByQueue,
  deleteDeadBefore,
  deleteEnqueuedBefore,
  hasLiveJob,
  insertJob,
  type JobCounts,
  listSchedules,
  takeScheduleTurn,
} from './outbox-store.ts'
import type { Runner, RunnerDeps } from './running-jobs.ts'
import type { JobTables } from './tables.ts'

export interface OutboxDeps extends AttemptDeps {
  newId(): string
  metrics: Registry
  subscriptions: Subscription[]
  queues: QueueChoice
  startRunner(deps: RunnerDeps): Promise<Runner>
}

export interface Outbox extends Jobs {
  /** Those that have a handler here, and that this process works on. */
  workedQueues(): string[]
  /** Those that have a handler here, whoever works on them. */
  knownQueues(): string[]
  statusByJob(): Promise<JobCounts[]>
  deadLetters: DeadLetters
  /** Starts running jobs. */
  start(): Promise<void>
  drain(): Promise<void>
  stop(): Promise<void>
}

const DEFAULT_CONCURRENCY = 4
const DEAD_LETTER_RETENTION_MS = 30 * DAY_MS
const pruneDeadLetters = defineJob<null>('platform.prune-dead-letters', { priority: 'low' })

export function createOutbox(deps: OutboxDeps): Outbox {
  const { db, clock } = deps
  const registrations = new Map<string, Registration>()
  const concurrency = new Map<string, number>()
  const schedules: { job: Job<null>; everyMs: number; dueAt: number }[] = []
  let runner: Runner | undefined

  function slots(): Map<string, number> {
    const queues = [...registrations.values()].map(({ job }) => job.queue).filter(outbox.worksOn)
    return new Map(queues.map((queue) => [queue, concurrency.get(queue) ?? DEFAULT_CONCURRENCY]))
  }

  async function enqueueScheduled(): Promise<void> {
    const now = clock.now()
    const due = schedules.filter((schedule) => schedule.dueAt <= now)
    if (due.length === 0) return
    const lastRuns = await db.transaction(async (tx) => {
      for (const { job, everyMs } of due) {
        const isOurTurn = await takeScheduleTurn(tx, job.name, now, everyMs)
        // Runs neither overlap nor pile up while nobody works on their queue.
        if (isOurTurn && !(await hasLiveJob(tx, job))) await outbox.enqueue(tx, job, null)
      }
      return listSchedules(tx)
    })
    for (const schedule of due) {
      const lastRun = lastRuns.find((row) => row.name === schedule.job.name)
      schedule.dueAt = (lastRun?.last_run_at ?? now) + schedule.everyMs
    }
  }

  const outbox: Outbox = {
    async enqueue(tx, job, payload, { priority = job.priority, demotion = 0, delayMs = 0 } = {}) {
      const now = clock.now()
      await insertJob(tx.tables<JobTables>(), {
        id: deps.newId(),
        name: job.name,
        queue: job.queue,
        payload: JSON.stringify(payload),
        priority: priorityNumber(priority, demotion),
        run_at: now + delayMs,
        lease: null,
        is_offered: 0,
        attempts: 0,
        last_error: null,
        dead_at: null,
        created_at: now,
      })
      tx.afterCommit(() => runner?.wake())
    },
    async emit(tx, event, payload) {
      for (const subscription of deps.subscriptions) {
        if (subscription.event.name === event.name) await outbox.enqueue(tx, subscription.job, payload)
      }
    },
    handle(job, handler) {
      if (registrations.has(job.name)) throw new Error(`The job ${job.name} already has a handler`)
      registrations.set(job.name, { job, handler })
    },
    schedule(job, everyMs, run) {
      outbox.handle(job, { run: (_, context) => run(context) })
      schedules.push({ job, everyMs, dueAt: 0 })
    },
    async dropOlder(job, beforeMs, signal) {
      await deleteInSlices(db, signal, (tx, limit) => deleteEnqueuedBefore(tx, job, beforeMs, limit))
    },
    setConcurrency: (queue, jobsAtOnce) => void concurrency.set(queue, jobsAtOnce),
    worksOn: (queue) => queue === BROADCAST_QUEUE || isChosen(deps.queues, queue),
    workedQueues: () => [...slots().keys()].filter((queue) => queue !== BROADCAST_QUEUE).sort(),
    status: () => countByQueue(db.fresh, clock.now()),
    statusByJob: () => countByJob(db.primary, clock.now()),
    knownQueues: () =>
      [...new Set([...registrations.values()].map(({ job }) => job.queue))].filter(
        (queue) => queue !== BROADCAST_QUEUE,
      ),
    deadLetters: createDeadLetters({
      db,
      clock,
      registrations,
      isScheduled: (name) => schedules.some(({ job }) => job.name === name),
      wake: () => runner?.wake(),
    }),
    async start() {
      runner = await deps.startRunner({ ...deps, registrations, slots, enqueueScheduled, onFinished })
    },
    drain: async () => runner?.drain(),
    stop: async () => runner?.stop(),
  }

  const onFinished = registerJobMetrics(deps.metrics, outbox.status)
  outbox.schedule(pruneDeadLetters, DAY_MS, async ({ signal }) => {
    const before = clock.now() - DEAD_LETTER_RETENTION_MS
    await deleteInSlices(db, signal, (tx, limit) => deleteDeadBefore(tx, before, limit))
  })
  return outbox
}
