import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { NewRun } from '../../../contracts/judge/runs.ts'
import type { SubmissionReceipt } from '../../../contracts/judge/submissions.ts'
import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import type { User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { loadTask } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { admit } from '../submissions/admission.ts'
import { requireLanguage } from '../submissions/submit.ts'
import { unlessDeleted } from '../submissions/unless-deleted.ts'
import { performRun } from './running.ts'
import { deleteStrandedRun, insertRunIfIdle, keepNewestRuns } from './store.ts'
import type { RunRow } from './tables.ts'
import { sampleNames } from './tasks.ts'

export const RUNS_KEPT_PER_PERSON = 20

export const RUN_RATE: RateLimitRule = {
  name: 'judge-runs',
  allowed: 30,
  windowMs: MINUTE_MS,
  message: 'Too many runs from this account',
}

/** A person has one run under way at a time, so theirs never fill the queue ahead of submissions. */
export async function startRun(judge: JudgeContext, author: User, request: NewRun): Promise<SubmissionReceipt> {
  const { language, source, input } = request
  await judge.rateLimits.runs.consume(author.id)
  const { problem, access, work } = await admit(judge, author, request, judge.clock.now())
  const capacity = await judge.capacity()
  requireLanguage(capacity, language)
  const kind = typeof input === 'string' ? 'input' : 'samples'
  if (kind === 'samples') await unlessDeleted(judge, problem.id, requireSamples(judge, problem))

  const working = capacity.working.map(({ id }) => id)
  const run: RunRow = {
    ...{ id: judge.newId(), author_id: author.id, problem_id: problem.id, problem_version: problem.version },
    ...{ contest_id: access?.contest.id ?? null, assignment_id: work?.assignment.id ?? null },
    ...{ language, kind, source, input: asTestData(input ?? '') },
    ...{ status: 'queued', verdict: null, details: null, created_at: judge.clock.now() },
  }
  const storing = judge.db.transaction(async (tx) => {
    // One that waits for a worker would otherwise bar its author from the languages that do work.
    await deleteStrandedRun(tx, author.id, working)
    if (!(await insertRunIfIdle(tx, run))) {
      throw new Refusal('rate_limited', 'Your last run has yet to end', { retryAfterMs: 2 * SECOND_MS })
    }
    await keepNewestRuns(tx, author.id, RUNS_KEPT_PER_PERSON)
    // In a contest or an exam it goes before practice, and after each person's first waiting submission.
    const isUrgent = access || work?.assignment.is_exam
    await judge.jobs.enqueue(
      tx,
      performRun,
      { runId: run.id },
      isUrgent ? { priority: 'high', demotion: 1 } : undefined,
    )
  })
  await unlessDeleted(judge, problem.id, storing)
  return { id: run.id, status: 'queued', is_waiting_for_worker: !working.includes(language) }
}

async function requireSamples({ db }: JudgeContext, { id, version }: ProblemRow): Promise<void> {
  if (sampleNames(await loadTask(db.primary, id, version)).length > 0) return
  throw invalidFields({ field: 'input', code: 'no_samples', message: 'This problem has no samples. Give an input' })
}

/** As programs expect a test: with no BOM, and every line ended by LF. */
function asTestData(typed: string): string {
  const text = typed.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')
  return text === '' || text.endsWith('\n') ? text : `${text}\n`
}
