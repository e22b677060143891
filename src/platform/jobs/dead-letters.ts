import type { Clock } from '../clock.ts'
import type { Database, Tx } from '../db/database.ts'
import type { Registration } from './attempt.ts'
import {
  type DeadFilter,
  type DeadRow,
  deleteDead,
  findDead,
  holdSchedule,
  reviveDead,
  selectDead,
} from './dead-letter-store.ts'
import { hasLiveJob } from './outbox-store.ts'
import type { JobTables } from './tables.ts'

/** Small, because each row's `onRetry` shares the transaction. */
const SLICE_ROWS = 25

/** `unhandled`: this process lacks the job's module, and so cannot undo what giving the job up did. */
export type RetryOutcome = 'retried' | 'absent' | 'unhandled'

/** Runs in the transaction that retried or discarded these jobs. */
export type Witness = (tx: Tx<JobTables>, rows: DeadRow[]) => Promise<void>

/** The jobs that were given up. */
export interface DeadLetters {
  list(filter: DeadFilter): Promise<(DeadRow & { isHandled: boolean })[]>
  /** Gives the job all its attempts again. Of retries that race, one does so and the others find it absent. */
  retry(id: string, witness: Witness): Promise<RetryOutcome>
  /** Meets each dead letter once, even if it dies again meanwhile. */
  retryAll(queue: string | undefined, witness: Witness): Promise<Record<RetryOutcome, number>>
  /** False if there is no such dead letter. */
  discard(id: string, witness: Witness): Promise<boolean>
}

export interface DeadLetterDeps {
  db: Database<JobTables>
  clock: Clock
  registrations: Map<string, Registration>
  isScheduled(name: string): boolean
  wake(): void
}

export function createDeadLetters({ db, clock, registrations, isScheduled, wake }: DeadLetterDeps): DeadLetters {
  async function revive(tx: Tx<JobTables>, row: DeadRow): Promise<RetryOutcome> {
    const registration = registrations.get(row.name)
    if (!registration) return 'unhandled'
    if (isScheduled(row.name)) {
      // Runs of a schedule never overlap, and the one that is on its way does this one's work.
      await holdSchedule(tx, row.name)
      if (await hasLiveJob(tx, row)) return (await deleteDead(tx, row.id)) ? 'retried' : 'absent'
    }
    const payload = await reviveDead(tx, row.id, clock.now())
    if (payload === undefined) return 'absent'
    await registration.handler.onRetry?.(tx, JSON.parse(payload))
    tx.afterCommit(wake)
    return 'retried'
  }

  async function reviveEach(tx: Tx<JobTables>, rows: DeadRow[], witness: Witness): Promise<RetryOutcome[]> {
    const outcomes: RetryOutcome[] = []
    for (const row of rows) outcomes.push(await revive(tx, row))
    const retried = rows.filter((_, index) => outcomes[index] === 'retried')
    if (retried.length > 0) await witness(tx, retried)
    return outcomes
  }

  return {
    async list(filter) {
      const rows = await selectDead(db.primary, filter)
      return rows.map((row) => ({ ...row, isHandled: registrations.has(row.name) }))
    },
    async retry(id, witness) {
      const row = await findDead(db.primary, id)
      const [outcome] = row ? await db.transaction((tx) => reviveEach(tx, [row], witness)) : []
      return outcome ?? 'absent'
    },
    async retryAll(queue, witness) {
      const counts = { retried: 0, absent: 0, unhandled: 0 }
      let before: string | undefined
      do {
        const rows = await selectDead(db.primary, { queue, before, limit: SLICE_ROWS })
        for (const outcome of await db.transaction((tx) => reviveEach(tx, rows, witness))) counts[outcome]++
        before = rows[SLICE_ROWS - 1]?.id
      } while (before !== undefined)
      return counts
    },
    discard: (id, witness) =>
      db.transaction(async (tx) => {
        const row = await findDead(tx, id)
        if (!row || !(await deleteDead(tx, id))) return false
        await witness(tx, [row])
        return true
      }),
  }
}
