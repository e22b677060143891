import { defineJob, type JobHandler } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import type { PackagedSolution, Timing } from '../packages/index.ts'
import { JUDGE_QUEUE } from '../submissions/capacity.ts'
import { inferTimeLimit, withTimeLimit } from '../verification/index.ts'
import { addVersion } from './setting/versions.ts'
import { findProblem, holdProblem, loadFileSizes, loadOutline, loadTask, updateProblem } from './store.ts'
import { mapTaskFiles } from './stored-task.ts'
import { offeredGrader } from './verifying/offered-grader.ts'

interface Payload {
  problemId: string
  version: number
  timing: Timing
  /** Each `file` is a key in the file store. */
  solutions: PackagedSolution[]
}

/** A job, because the process that takes an upload may not run anyone's code. */
export const timeSolutions = defineJob<Payload>('judge.time-solutions', { queue: JUDGE_QUEUE, maxAttempts: 5 })

export function timingHandler(judge: JudgeContext): JobHandler<Payload> {
  return { run: (payload, { signal }) => setTimeLimit(judge, payload, signal) }
}

/** The limit goes into a new version, so a verdict that was given meanwhile still names what it was judged on. */
async function setTimeLimit(judge: JudgeContext, payload: Payload, signal: AbortSignal): Promise<void> {
  const { db, blobs, host } = judge
  const { problemId, version, timing } = payload
  if (!host) throw new Error('This process does not judge')
  if ((await findProblem(db.primary, 'id', problemId))?.version !== version) return
  const stored = await loadTask(db.primary, problemId, version)
  const outline = await loadOutline(db.primary, problemId, version)
  const grader = await offeredGrader(host)
  if (grader.sandbox.backend === 'portable') throw new Error(`Problem ${problemId}: QuickJS's times set no time limit`)
  const solutions: PackagedSolution[] = []
  for (const solution of payload.solutions) solutions.push({ ...solution, file: await blobs.localPath(solution.file) })
  const { timeLimitMs, note } = await inferTimeLimit(
    { grader, signal },
    { task: await mapTaskFiles(stored, (key) => blobs.localPath(key)), solutions, timing },
  )
  // Another worker may have the language. If none does, an admin finds the cause among the dead letters.
  if (timeLimitMs === undefined) throw new Error(`Problem ${problemId}: ${note}`)
  judge.log.info({ problemId }, note)
  if (timeLimitMs === stored.limits.timeLimitMs) return

  const timed = {
    task: withTimeLimit(stored, timeLimitMs),
    outline: { ...outline, limits: { ...outline.limits, timeLimitMs } },
    sizes: await loadFileSizes(db.primary, problemId, version),
  }
  await db.transaction(async (tx) => {
    const problem = await holdProblem(tx, problemId)
    if (problem?.version !== version) return
    const change = await addVersion(judge, tx, problem, timed, { change: 'timed', author_id: null })
    await updateProblem(tx, problemId, { ...change, revision: problem.revision + 1 })
  })
}
