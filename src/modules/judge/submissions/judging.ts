import { defineJob, type JobHandler } from '../../../platform/jobs/job.ts'
import { tellsOnlyVerdict } from '../contests/competing/feedback.ts'
import type { JudgeContext } from '../context.ts'
import { areResultsHeld } from '../courses/working/store.ts'
import type { Grading } from '../grading/index.ts'
import { loadTask } from '../problems/store.ts'
import { isLanguageGone, JUDGE_QUEUE } from './capacity.ts'
import { prepareGrading } from './dispatch.ts'
import { createProgressReporter, withoutCounts } from './progress.ts'
import { reopenJudging } from './reopen.ts'
import { recordResult, resultOfFault, resultOfGrading } from './results.ts'
import { findPendingJudging, keepWithSource, loadSource } from './store.ts'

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
  // A rejudge would otherwise never end, and hold back its other languages. JE leaves the old verdict as it is.
  if (pending.number > 1 && isLanguageGone(await judge.capacity(), pending.language)) {
    const result = resultOfFault(`No worker judges ${pending.language}. Rejudge it once one does.`, 'problemFault')
    return judge.db.transaction((tx) => recordResult(judge, tx, judgingId, result))
  }
  const source = await loadSource(judge.db.primary, pending.submission_id)
  if (source === '' && (await keepWithSource(judge.db.primary, [pending.submission_id])).length === 0) {
    const result = resultOfFault("The source was erased with its author's account.", 'problemFault')
    return judge.db.transaction((tx) => recordResult(judge, tx, judgingId, result))
  }
  const stored = await loadTask(judge.db.primary, pending.problem_id, pending.problem_version)
  const { grader, task } = await prepareGrading(judge, stored, pending.language, signal)
  const isHeld = pending.assignment_id !== null && (await areResultsHeld(judge.db.primary, pending.submission_id))
  const progress = createProgressReporter(judge, judgingId, pending, isHeld)
  const onProgress =
    isHeld || (await tellsOnlyVerdict(judge.db.primary, pending)) ? withoutCounts(progress) : progress.report
  let grading: Grading
  try {
    grading = await grader.grade({ task, languageId: pending.language, source, signal, onProgress })
  } catch (error) {
    progress.report({ status: 'queued' })
    throw error
  } finally {
    await progress.settled()
  }
  const result = resultOfGrading(grading)
  await judge.db.transaction((tx) => recordResult(judge, tx, judgingId, result))
}
