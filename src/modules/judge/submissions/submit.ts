import { invalidFields } from '../../../contracts/errors.ts'
import type { NewSubmission, SubmissionReceipt } from '../../../contracts/judge/submissions.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { MAX_DEMOTION } from '../../../platform/jobs/job.ts'
import type { RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import type { User } from '../../accounts/index.ts'
import { enterRun } from '../contests/competing/admission.ts'
import type { JudgeContext } from '../context.ts'
import { enterTry } from '../courses/working/admission.ts'
import { requireTests } from '../problems/access.ts'
import { advanceSolver } from '../ranking/store.ts'
import { admit } from './admission.ts'
import { type Capacity, hasLanguage } from './capacity.ts'
import { judgeSubmission } from './judging.ts'
import { countUnjudged, insertJudging, insertSubmission } from './store.ts'
import type { SubmissionRow } from './tables.ts'
import { unlessDeleted } from './unless-deleted.ts'

/** Per account, so a classroom behind one address shares nothing. */
export const SUBMISSION_RATE: RateLimitRule = {
  name: 'judge-submissions',
  allowed: 300,
  windowMs: MINUTE_MS,
  message: 'Too many submissions from this account',
}

/** Once this resolves, the submission and its job are durable, and a verdict will follow. */
export async function submit(judge: JudgeContext, author: User, request: NewSubmission): Promise<SubmissionReceipt> {
  const createdAt = judge.clock.now()
  await judge.rateLimits.submissions.consume(author.id)
  const { problem, access, work } = await admit(judge, author, request, createdAt)
  requireTests(problem)
  const capacity = await judge.capacity()
  requireLanguage(capacity, request.language)

  const [id, judgingId] = [judge.newId(), judge.newId()]
  const row: SubmissionRow = {
    ...{ id, problem_id: problem.id, author_id: author.id, language: request.language, judging_id: judgingId },
    ...{ verdict: null, score: null, is_shared: 0, created_at: createdAt },
    ...{ contest_id: access?.contest.id ?? null, assignment_id: work?.assignment.id ?? null },
    is_withheld: access || work ? 1 : 0,
  }
  const storing = judge.db.transaction(async (tx) => {
    // Held, so that what one person sends at once is still counted one by one.
    await advanceSolver(tx, author.id, 0)
    const ownWaiting = await countUnjudged(tx, author.id, MAX_DEMOTION)
    await insertSubmission(tx, row, request.source)
    await insertJudging(tx, {
      id: judgingId,
      submission_id: id,
      number: 1,
      problem_version: problem.version,
      created_at: createdAt,
    })
    const demotion = (access && (await enterRun(judge, tx, author, access, row))) ?? ownWaiting
    if (work) await enterTry(judge, tx, work, row)
    const priority = access || work?.assignment.is_exam ? 'high' : 'normal'
    await judge.jobs.enqueue(tx, judgeSubmission, { judgingId }, { priority, demotion })
  })
  await unlessDeleted(judge, problem.id, storing)
  return { id, status: 'queued', is_waiting_for_worker: !hasLanguage(capacity.working, request.language) }
}

export function requireLanguage({ working, waiting }: Capacity, id: string): void {
  const accepted = [...working, ...waiting].map((language) => language.id)
  if (accepted.includes(id)) return
  const message =
    accepted.length > 0 ? `Use one of ${accepted.join(', ')}` : 'No language works on this installation. Ask an admin'
  throw invalidFields({ field: 'language', code: 'language_unavailable', message })
}
