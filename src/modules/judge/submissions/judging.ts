import { setTimeout as sleep } from 'node:timers/promises'
import { SECOND_MS } from '../../../platform/clock.ts'
import { defineJob, type JobHandler, Postponement } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import type { GradeRequest, Grader, Grading, Task } from '../grading/index.ts'
import { loadTask } from '../problems/store.ts'
import { mapTaskFiles } from '../problems/stored-task.ts'
import { hasLanguage, JUDGE_QUEUE } from './capacity.ts'
import { createProgressReporter } from './progress.ts'
import { reopenJudging } from './reopen.ts'
import { recordResult, resultOfFault, resultOfGrading } from './results.ts'
import { findPendingJudging, loadSource, type PendingJudging } from './store.ts'

const HAND_BACK_MS = 100
const UNAVAILABLE_RETRY_MS = 10 * SECOND_MS

interface Payload {
  judgingId: string
}

/** A fault of the judge or a crash uses up an attempt. A clean stop does not. */
export const judgeSubmission = defineJob<Payload>('judge.judge-submission', { queue: JUDGE_QUEUE, maxAttempts: 5 })

export function judgingHandler(judge: JudgeContext): JobHandler<Payload> {
  return {
    run: ({ judgingId }, { signal }) => runJudging(judge, judgingId, signal),
    onDead: (tx, { judgingId }, error) => recordResult(judge, tx.tables(), judgingId, resultOfFault(error)),
    onRetry: (tx, { judgingId }) => reopenJudging(judge, tx.tables(), judgingId),
  }
}

async function runJudging(judge: JudgeContext, judgingId: string, signal: AbortSignal): Promise<void> {
  const pending = await findPendingJudging(judge.db.primary, judgingId)
  if (!pending) return
  if (!judge.host || !(await judge.host.offers(pending.language))) return handBack(judge, pending.language, signal)
  const grader = await judge.host.grader()
  const stored = await loadTask(judge.db.primary, pending.problem_id, pending.problem_version)
  const lacking = await findLanguageForOthers(judge, grader, stored, pending.language)
  if (lacking) return handBack(judge, lacking, signal)
  const progress = createProgressReporter(judge, judgingId, pending.submission_id)
  let grading: Grading
  try {
    grading = await grade(judge, grader, pending, stored, { signal, onProgress: progress.report })
  } catch (error) {
    progress.report({ status: 'queued' })
    throw error
  } finally {
    await progress.settled()
  }
  const result = resultOfGrading(grading)
  await judge.db.transaction((tx) => recordResult(judge, tx, judgingId, result))
}

/** A checker's or an interactor's language that does not work here, if another worker has all that the judging needs. */
async function findLanguageForOthers(
  { capacity }: JudgeContext,
  grader: Grader,
  { checkerProgram, interactor }: Task,
  language: string,
): Promise<string | undefined> {
  const needed = [language, checkerProgram?.language, interactor?.language].filter((id) => id !== undefined)
  const lackingIn = (languages: { id: string; available: boolean }[]): string | undefined =>
    needed.find((id) => !languages.some((each) => each.available && each.id === id))
  const lacking = lackingIn(await Promise.all(needed.map(grader.examine)))
  if (!lacking) return undefined
  const { workers } = await capacity()
  return workers.some(({ abilities }) => abilities && !lackingIn(abilities.languages)) ? lacking : undefined
}

/** No verdict is right for a language that does not work here. Another worker has it, or the operator can bring it back. */
async function handBack({ capacity }: JudgeContext, language: string, signal: AbortSignal): Promise<never> {
  const { workers, working } = await capacity()
  const mayWorkElsewhere = hasLanguage(working, language) || workers.some(({ abilities }) => !abilities)
  // Holding the slot for a moment keeps this worker from churning through a backlog that is another's to judge.
  if (mayWorkElsewhere) await sleep(HAND_BACK_MS, undefined, { signal })
  throw new Postponement(`${language} does not work here`, mayWorkElsewhere ? HAND_BACK_MS : UNAVAILABLE_RETRY_MS)
}

async function grade(
  { db, blobs }: JudgeContext,
  grader: Grader,
  pending: PendingJudging,
  stored: Task,
  control: Pick<GradeRequest, 'signal' | 'onProgress'>,
): Promise<Grading> {
  const task = await mapTaskFiles(stored, (key) => blobs.localPath(key))
  const source = await loadSource(db.primary, pending.submission_id)
  return grader.grade({ task, languageId: pending.language, source, ...control })
}
