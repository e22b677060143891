import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { type AttemptDeps, attemptJob, type Outcome, type Registration } from './attempt.ts'
import { type Claim, claimJobs, findDueIds, updateClaimed } from './outbox-store.ts'

export const LEASE_MS = 15_000
const DEFAULT_CONCURRENCY = 4
const POLL_MS = 250
const STOP_GRACE_MS = 5000

export interface RunnerDeps extends AttemptDeps {
  registrations: ReadonlyMap<string, Registration>
  concurrency: ReadonlyMap<string, number>
  /** Runs before each poll. */
  enqueueScheduled(): Promise<void>
  onFinished(jobName: string, outcome: Outcome, seconds: number): void
}

export interface Runner {
  /** Looks for due jobs now, rather than at the next poll. */
  wake(): void
  /** Resolves when no job that this process handles is due or running. */
  drain(): Promise<void>
  /** Interrupts running jobs. They go back to the queue without losing an attempt. */
  stop(): Promise<void>
}

interface Running {
  abort: AbortController
  leaseEndsAt: number
  finished: Promise<void>
}

/** Runs jobs straight from the outbox. A lease is renewed while its job runs, so only a dead holder loses it. */
export function startLeaseRunner(deps: RunnerDeps): Runner {
  const { db, clock, log, registrations } = deps
  const running = new Map<Claim, Running>()
  let passes: Promise<void> = Promise.resolve()
  let nextPass: Promise<void> | undefined
  let isStopped = false

  function begin(claim: Claim, registration: Registration): void {
    const abort = new AbortController()
    const startedAt = performance.now()
    const finished = attemptJob(deps, registration, claim, abort.signal)
      .then((outcome) => deps.onFinished(claim.name, outcome, (performance.now() - startedAt) / 1000))
      .catch((error) => log.error({ err: error, job: claim.name }, 'could not record the end of a job'))
      .finally(() => {
        running.delete(claim)
        void pass()
      })
    running.set(claim, { abort, leaseEndsAt: claim.run_at, finished })
  }

  async function renewLeases(): Promise<void> {
    const now = clock.now()
    const ageing = [...running].filter(([, job]) => job.leaseEndsAt - now < (LEASE_MS * 2) / 3)
    await Promise.all(
      ageing.map(async ([claim, job]) => {
        if (await db.transaction((tx) => updateClaimed(tx, claim, { run_at: now + LEASE_MS }))) {
          job.leaseEndsAt = now + LEASE_MS
        } else job.abort.abort(new Error('The lease was lost'))
      }),
    )
  }

  async function fill(queue: string): Promise<void> {
    const busy = [...running.keys()].filter((claim) => claim.queue === queue)
    const free = (deps.concurrency.get(queue) ?? DEFAULT_CONCURRENCY) - busy.length
    if (free <= 0) return
    const names = [...registrations.values()].filter(({ job }) => job.queue === queue).map(({ job }) => job.name)
    const due = await findDueIds(db.primary, queue, names, clock.now(), free)
    const ids = due.filter((id) => !busy.some((claim) => claim.id === id))
    if (ids.length === 0) return
    const claims = await db.transaction((tx) => claimJobs(tx, ids, randomUUID(), clock.now(), clock.now() + LEASE_MS))
    for (const claim of claims.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
      begin(claim, registrations.get(claim.name) as Registration)
    }
  }

  /** Passes never overlap, and all who ask during one share the next. */
  function pass(): Promise<void> {
    nextPass ??= passes
      .then(async () => {
        nextPass = undefined
        if (isStopped) return
        await renewLeases()
        await deps.enqueueScheduled()
        await Promise.all([...new Set([...registrations.values()].map(({ job }) => job.queue))].map(fill))
      })
      .catch((error) => log.error({ err: error }, 'could not look for jobs'))
    passes = nextPass
    return nextPass
  }

  const poll = setInterval(pass, POLL_MS)
  void pass()

  return {
    wake: () => void pass(),
    async drain() {
      let isIdle = false
      while (!isIdle) {
        await Promise.all([...running.values()].map((job) => job.finished))
        const wasIdle = running.size === 0
        await pass()
        isIdle = wasIdle && running.size === 0 && nextPass === undefined
      }
    },
    async stop() {
      isStopped = true
      clearInterval(poll)
      await passes
      for (const job of running.values()) job.abort.abort(new Error('The server is stopping'))
      const finished = Promise.all([...running.values()].map((job) => job.finished))
      await Promise.race([finished, sleep(STOP_GRACE_MS, undefined, { ref: false })])
    },
  }
}
