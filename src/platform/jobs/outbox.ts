import type { Registry } from 'prom-client'
import { DAY_MS } from '../clock.ts'
import { deleteInSlices } from '../db/prune.ts'
import type { AttemptDeps, Registration } from './attempt.ts'
import { defineJob, type Job, type Jobs, PRIORITIES, type Subscription } from './job.ts'
import { type Runner, startLeaseRunner } from './lease-runner.ts'
import { registerJobMetrics } from './metrics.ts'
import {
  countByQueue,
  deleteDeadBefore,
  insertJob,
  listSchedules,
  releaseAllLeases,
  takeScheduleTurn,
} from './outbox-store.ts'
import type { JobTables } from './tables.ts'

export interface OutboxDeps extends AttemptDeps {
  newId(): string
  metrics: Registry
  subscriptions: Subscription[]
}

export interface Outbox extends Jobs {
  /** Starts running jobs. The caller holds the instance lock, so any lease found is a dead process's. */
  start(): Promise<void>
  drain(): Promise<void>
  stop(): Promise<void>
}

const DEAD_LETTER_RETENTION_MS = 30 * DAY_MS
const pruneDeadLetters = defineJob<null>('platform.prune-dead-letters', { priority: 'low' })

export function createOutbox(deps: OutboxDeps): Outbox {
  const { db, clock } = deps
  const registrations = new Map<string, Registration>()
  const concurrency = new Map<string, number>()
  const schedules: { job: Job<null>; everyMs: number; dueAt: number }[] = []
  let runner: Runner | undefined

  async function enqueueScheduled(): Promise<void> {
    const now = clock.now()
    const due = schedules.filter((schedule) => schedule.dueAt <= now)
    if (due.length === 0) return
    const lastRuns = await db.transaction(async (tx) => {
      for (const { job, everyMs } of due) {
        if (await takeScheduleTurn(tx, job.name, now, everyMs)) await outbox.enqueue(tx, job, null)
      }
      return listSchedules(tx)
    })
    for (const schedule of due) {
      const lastRun = lastRuns.find((row) => row.name === schedule.job.name)
      schedule.dueAt = (lastRun?.last_run_at ?? now) + schedule.everyMs
    }
  }

  const outbox: Outbox = {
    async enqueue(tx, job, payload, { priority = job.priority, delayMs = 0 } = {}) {
      const now = clock.now()
      await insertJob(tx.tables<JobTables>(), {
        id: deps.newId(),
        name: job.name,
        queue: job.queue,
        payload: JSON.stringify(payload),
        priority: PRIORITIES[priority],
        run_at: now + delayMs,
        lease: null,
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
    setConcurrency: (queue, jobsAtOnce) => void concurrency.set(queue, jobsAtOnce),
    status: () => countByQueue(db.stale, clock.now()),
    async start() {
      await db.transaction(releaseAllLeases)
      runner = startLeaseRunner({ ...deps, registrations, concurrency, enqueueScheduled, onFinished })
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
