import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { MAX_RUN_OUTPUT_BYTES } from '../../../contracts/judge/runs.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { defineJob, type JobHandler } from '../../../platform/jobs/job.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import type { JudgeContext } from '../context.ts'
import type { GradeRequest, Grading } from '../grading/index.ts'
import { loadTask } from '../problems/store.ts'
import { JUDGE_QUEUE } from '../submissions/capacity.ts'
import { prepareGrading } from '../submissions/dispatch.ts'
import { reportProgress } from '../submissions/progress.ts'
import { resultOfFault, resultOfGrading } from '../submissions/results.ts'
import type { JudgeTables } from '../tables.ts'
import { findRun, updateRunUnlessDone } from './store.ts'
import type { RunRow } from './tables.ts'
import { bareTask, samplesTask, withOwnInput } from './tasks.ts'

interface Payload {
  runId: string
}

/** Someone is watching, and can press the button again, so it gives up sooner than a judging. */
export const performRun = defineJob<Payload>('judge.perform-run', { queue: JUDGE_QUEUE, maxAttempts: 2 })

export function runHandler(judge: JudgeContext): JobHandler<Payload> {
  return {
    run: ({ runId }, { signal }) => perform(judge, runId, signal),
    onDead: (tx, { runId }, error) => finish(judge, tx.tables(), runId, resultOfFault(error)),
  }
}

async function perform(judge: JudgeContext, id: string, signal: AbortSignal): Promise<void> {
  const run = await findRun(judge.db.primary, id)
  if (!run || run.status === 'done') return
  const progress = reportProgress(judge, {
    store: async (tx, status) => void (await updateRunUnlessDone(tx, id, { status })),
    publish: (event) => judge.runTopic.publish(id, event),
  })
  const grading = await grade(judge, run, signal, progress.report).finally(progress.settled)
  await judge.db.transaction((tx) => finish(judge, tx, id, resultOfGrading(grading)))
}

async function grade(
  judge: JudgeContext,
  { problem_id, problem_version, kind, language, source, input }: RunRow,
  signal: AbortSignal,
  onProgress: GradeRequest['onProgress'],
): Promise<Grading> {
  const stored = await loadTask(judge.db.primary, problem_id, problem_version)
  const request = { languageId: language, source, signal, onProgress }
  if (kind === 'samples') {
    const { grader, task } = await prepareGrading(judge, samplesTask(stored), language, signal)
    return grader.grade({ ...request, task })
  }
  const { grader, task } = await prepareGrading(judge, bareTask(stored), language, signal)
  return withPrivateFolder(async (folder) => {
    const path = join(folder, 'input')
    await writeFile(path, input)
    return grader.grade({ ...request, task: withOwnInput(task, path), excerptBytes: MAX_RUN_OUTPUT_BYTES })
  })
}

async function finish(
  { runTopic }: JudgeContext,
  tx: Tx<JudgeTables>,
  id: string,
  { verdict, details }: Pick<RunRow, 'verdict' | 'details'>,
): Promise<void> {
  const isFirst = await updateRunUnlessDone(tx, id, { status: 'done', verdict, details, source: '', input: '' })
  if (isFirst) await runTopic.publishOnCommit(tx, id, { status: 'done' })
}
