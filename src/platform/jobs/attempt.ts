import { setTimeout as sleep } from 'node:timers/promises'
import { type Clock, MINUTE_MS, SECOND_MS } from '../clock.ts'
import type { Database, Tx } from '../db/database.ts'
import { orDiskFull } from '../disk-full.ts'
import { OUTAGE_RETRY_MS, Outage } from '../outage.ts'
import type { Logger } from '../telemetry/logger.ts'
import { type Job, type JobHandler, Postponement } from './job.ts'
import { type Claim, deleteClaimed, updateClaimed } from './outbox-store.ts'
import type { JobTables } from './tables.ts'

export interface Registration {
  job: Job<unknown>
  handler: JobHandler<unknown>
}

export interface AttemptDeps {
  db: Database<JobTables>
  clock: Clock
  log: Logger
}

export type AttemptResult =
  | { outcome: 'done' | 'postponed' }
  | { outcome: 'retried'; error: string; retryInMs: number }
  | { outcome: 'dead'; error: string }
export type Outcome = AttemptResult['outcome']

const MAX_BACKOFF_MS = 10 * MINUTE_MS
const MAX_ERROR_LENGTH = 2000

/** 1 s, 2 s, 4 s… up to ten minutes, each up to a quarter longer so that failures do not return together. */
export function backoffMs(attempts: number, random: number): number {
  return Math.round(Math.min(SECOND_MS * 2 ** (attempts - 1), MAX_BACKOFF_MS) * (1 + random / 4))
}

/** Runs a claimed job once and records what came of it. */
export async function attemptJob(
  { db, clock, log }: AttemptDeps,
  { job, handler }: Registration,
  claim: Claim,
  signal: AbortSignal,
): Promise<AttemptResult> {
  const payload: unknown = JSON.parse(claim.payload)

  /**
   * Waits out an outage: an attempt whose end is not recorded stays spent, and a few such would give the job up. `work`
   * ends the claim that it depends on, so it may run again after a commit that was not confirmed.
   */
  async function record(work: (tx: Tx<JobTables>) => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        await db.transaction(work)
        return
      } catch (error) {
        if (!(orDiskFull(error) instanceof Outage) || signal.aborted) throw error
        await sleep(SECOND_MS)
      }
    }
  }

  try {
    signal.throwIfAborted()
    // A claim counts as an attempt, so a job that kills its process cannot do so for ever.
    if (claim.attempts > job.maxAttempts) throw new Error('The process ended during the last attempt')
    await handler.run(payload, { id: claim.id, attempt: claim.attempts, signal })
  } catch (thrown) {
    const error = orDiskFull(thrown)
    if (error instanceof Outage) log.warn({ job: job.name, reason: error.message }, 'job waits for an outage to end')
    const delayMs =
      error instanceof Outage ? OUTAGE_RETRY_MS : error instanceof Postponement ? error.delayMs : undefined
    if (signal.aborted || delayMs !== undefined) {
      const runAt = delayMs === undefined ? claim.created_at : clock.now() + delayMs
      const unspent = { lease: null, run_at: runAt, attempts: claim.attempts - 1, is_offered: 0 } as const
      await record((tx) => updateClaimed(tx, claim, unspent))
      return { outcome: 'postponed' }
    }
    const message = storableMessage(error)
    const failed = { lease: null, last_error: message }
    const facts = { err: error, job: job.name, job_id: claim.id, attempt: claim.attempts }
    if (claim.attempts < job.maxAttempts) {
      log.warn(facts, 'job failed and will be tried again')
      const retryInMs = backoffMs(claim.attempts, Math.random())
      await record((tx) => updateClaimed(tx, claim, { ...failed, run_at: clock.now() + retryInMs }))
      return { outcome: 'retried', error: message, retryInMs }
    }
    log.error(facts, 'job given up')
    await record(async (tx) => {
      if (await updateClaimed(tx, claim, { ...failed, dead_at: clock.now() }))
        await handler.onDead?.(tx, payload, message)
    })
    return { outcome: 'dead', error: message }
  }
  await record((tx) => deleteClaimed(tx, claim))
  return { outcome: 'done' }
}

/** PostgreSQL refuses NUL, and a message may quote any bytes. */
function storableMessage(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return message.slice(0, MAX_ERROR_LENGTH).replace(/[\0\p{Surrogate}]/gu, '\uFFFD')
}
