import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { DeadLetter, DeadLetterQuery, RetryResult } from '../../../contracts/jobs.ts'
import { isId } from '../../../platform/ids.ts'
import type { DeadLetters, Witness } from '../../../platform/jobs/dead-letters.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'

/** One entry for each transaction, which names its jobs and counts those of one name. */
export function auditingJobs(audit: Audit, admin: User, action: string): Witness {
  return (tx, rows) => {
    const counts = new Map<string, number>()
    for (const { name } of rows) counts.set(name, (counts.get(name) ?? 0) + 1)
    return audit.record(
      tx,
      admin,
      action,
      [...counts].map(([name, count]) => (count > 1 ? `${name} (${count})` : name)).join(', '),
    )
  }
}

export async function listDeadLetters(letters: DeadLetters, query: DeadLetterQuery): Promise<Page<DeadLetter>> {
  const rows = await letters.list({ queue: query.queue, before: idCursor(query.cursor), limit: query.limit + 1 })
  return toPage(
    rows,
    query.limit,
    (row) => row.id,
    (row) => ({
      id: row.id,
      job: row.name,
      queue: row.queue,
      error: row.last_error ?? '',
      attempts: row.attempts,
      created_at: toTime(row.created_at),
      dead_at: toTime(row.dead_at),
      can_retry: row.isHandled,
    }),
  )
}

export async function retryDeadLetter(letters: DeadLetters, id: string, witness: Witness): Promise<void> {
  const outcome = isId(id) ? await letters.retry(id, witness) : 'absent'
  if (outcome === 'absent') throw new Refusal('dead_letter_not_found')
  if (outcome === 'unhandled') throw new Refusal('job_module_off', "Turn the job's module on first: see TOKIBA_MODULES")
}

export async function retryDeadLetters(
  letters: DeadLetters,
  queue: string | undefined,
  witness: Witness,
): Promise<RetryResult> {
  const { retried, unhandled } = await letters.retryAll(queue, witness)
  return { retried, skipped: unhandled }
}

export async function discardDeadLetter(letters: DeadLetters, id: string, witness: Witness): Promise<void> {
  if (!isId(id) || !(await letters.discard(id, witness))) throw new Refusal('dead_letter_not_found')
}
