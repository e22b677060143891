import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { DeadLetter, DeadLetterQuery, RetryResult } from '../../../contracts/jobs.ts'
import { isId } from '../../../platform/ids.ts'
import type { DeadLetters } from '../../../platform/jobs/dead-letters.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'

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

export async function retryDeadLetter(letters: DeadLetters, id: string): Promise<void> {
  const outcome = isId(id) ? await letters.retry(id) : 'absent'
  if (outcome === 'absent') throw new Refusal('dead_letter_not_found')
  if (outcome === 'unhandled') throw new Refusal('job_module_off', "Turn the job's module on first: see TOKIBA_MODULES")
}

export async function retryDeadLetters(letters: DeadLetters, queue: string | undefined): Promise<RetryResult> {
  const { retried, unhandled } = await letters.retryAll(queue)
  return { retried, skipped: unhandled }
}

export async function discardDeadLetter(letters: DeadLetters, id: string): Promise<void> {
  if (!isId(id) || !(await letters.discard(id))) throw new Refusal('dead_letter_not_found')
}
