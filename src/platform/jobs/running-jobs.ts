import { setTimeout as sleep } from 'node:timers/promises'
import { type AttemptDeps, type AttemptResult, attemptJob, type Outcome, type Registration } from './attempt.ts'
import { type Claim, updateClaimed } from './outbox-store.ts'

export const LEASE_MS = 15_000
export const POLL_MS = 250
export const STOP_GRACE_MS = 5000

export interface RunnerDeps extends AttemptDeps {
  registrations: ReadonlyMap<string, Registration>
  /** The queues that this process works on, and how many jobs of each it runs at once. */
  slots(): Map<string, number>
  /** Runs before each poll. */
  enqueueScheduled(): Promise<void>
  onFinished(jobName: string, outcome: Outcome, seconds: number): void
}

export interface Runner {
  /** Looks for due jobs now, rather than at the next poll. */
  wake(): void
  /** Resolves when no job that this process would run is due or running. */
  drain(): Promise<void>
  /** Interrupts running jobs. They go back to the queue without losing an attempt. */
  stop(): Promise<void>
}

/** The attempts under way in this process. A lease is renewed while its job runs, so only a dead holder loses it. */
export interface RunningJobs {
  claims(): Claim[]
  /** Rejects only if the attempt's end could not be recorded. */
  run(claim: Claim): Promise<AttemptResult>
  renewLeases(): Promise<void>
  finished(): Promise<unknown>
  /** Aborts every attempt, later ones too, and gives them a few seconds to end. */
  interrupt(): Promise<void>
}

interface Running {
  abort: AbortController
  leaseEndsAt: number
  result: Promise<AttemptResult>
}

export function trackRunningJobs(deps: RunnerDeps): RunningJobs {
  const { db, clock, registrations } = deps
  const running = new Map<Claim, Running>()
  const finished = (): Promise<unknown> => Promise.allSettled([...running.values()].map((job) => job.result))
  let interruption: Error | undefined

  return {
    claims: () => [...running.keys()],
    finished,
    run(claim) {
      const abort = new AbortController()
      if (interruption) abort.abort(interruption)
      const startedAt = performance.now()
      const result = attemptJob(deps, registrations.get(claim.name) as Registration, claim, abort.signal)
        .then((ended) => {
          deps.onFinished(claim.name, ended.outcome, (performance.now() - startedAt) / 1000)
          return ended
        })
        .finally(() => running.delete(claim))
      running.set(claim, { abort, leaseEndsAt: claim.run_at, result })
      return result
    },
    async renewLeases() {
      const now = clock.now()
      const ageing = [...running].filter(([, job]) => job.leaseEndsAt - now < (LEASE_MS * 2) / 3)
      await Promise.all(
        ageing.map(async ([claim, job]) => {
          if (await db.transaction((tx) => updateClaimed(tx, claim, { run_at: now + LEASE_MS }))) {
            job.leaseEndsAt = now + LEASE_MS
          } else job.abort.abort(new Error('The lease was lost'))
        }),
      )
    },
    async interrupt() {
      interruption = new Error('The server is stopping')
      for (const job of running.values()) job.abort.abort(interruption)
      await Promise.race([finished(), sleep(STOP_GRACE_MS, undefined, { ref: false })])
    },
  }
}
