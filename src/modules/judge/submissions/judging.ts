import { SECOND_MS } from '../../../platform/clock.ts'
import { defineJob, type JobHandler, Postponement } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import type { GradeRequest, Grading } from '../grading/index.ts'
import { loadTask } from '../problems/store.ts'
import { mapTaskFiles } from '../problems/stored-task.ts'
import { createProgressReporter } from './progress.ts'
import { recordResult, resultOfFault, resultOfGrading } from './results.ts'
import { findPendingJudging, loadSource, type PendingJudging } from './store.ts'

const UNAVAILABLE_RETRY_MS = 30 * SECOND_MS

interface Payload {
  judgingId: string
}

/** A fault of the judge or a crash uses up an attempt. A clean stop does not. */
export const judgeSubmission = defineJob<Payload>('judge.judge-submission', { queue: 'judge', maxAttempts: 5 })

export function judgingHandler(judge: JudgeContext): JobHandler<Payload> {
  return {
    run: ({ judgingId }, { signal }) => runJudging(judge, judgingId, signal),
    onDead: (tx, { judgingId }, error) => recordResult(judge, tx.tables(), judgingId, resultOfFault(error)),
  }
}

async function runJudging(judge: JudgeContext, judgingId: string, signal: AbortSignal): Promise<void> {
  const pending = await findPendingJudging(judge.db.primary, judgingId)
  if (!pending) return
  // The language worked when the submission was taken. The operator can bring it back, and no verdict is right until then.
  if (!(await judge.host.languages()).some(({ id }) => id === pending.language)) {
    throw new Postponement(`${pending.language} does not work here`, UNAVAILABLE_RETRY_MS)
  }
  const progress = createProgressReporter(judge, judgingId, pending.submission_id)
  let grading: Grading
  try {
    grading = await grade(judge, pending, { signal, onProgress: progress.report })
  } catch (error) {
    progress.report({ status: 'queued' })
    throw error
  } finally {
    await progress.settled()
  }
  const result = resultOfGrading(grading)
  await judge.db.transaction((tx) => recordResult(judge, tx, judgingId, result))
}

async function grade(
  { db, blobs, host }: JudgeContext,
  pending: PendingJudging,
  control: Pick<GradeRequest, 'signal' | 'onProgress'>,
): Promise<Grading> {
  const stored = await loadTask(db.primary, pending.problem_id, pending.problem_version)
  const task = await mapTaskFiles(stored, (key) => blobs.localPath(key))
  const source = await loadSource(db.primary, pending.submission_id)
  return (await host.grader()).grade({ task, languageId: pending.language, source, ...control })
}
