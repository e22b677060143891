import { defineJob, type JobHandler } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import type { PackagedSolution, Timing } from '../packages/index.ts'
import { JUDGE_QUEUE } from '../submissions/capacity.ts'
import { inferTimeLimit, withTimeLimit } from '../verification/index.ts'
import { advanceVersion, findProblem, insertVersion, loadOutline, loadTask } from './store.ts'
import { mapTaskFiles } from './stored-task.ts'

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
  const solutions: PackagedSolution[] = []
  for (const solution of payload.solutions) solutions.push({ ...solution, file: await blobs.localPath(solution.file) })
  const { timeLimitMs, note } = await inferTimeLimit(
    { grader: await host.grader(), signal },
    { task: await mapTaskFiles(stored, (key) => blobs.localPath(key)), solutions, timing },
  )
  // Another worker may have the language. If none does, an admin finds the cause among the dead letters.
  if (timeLimitMs === undefined) throw new Error(`Problem ${problemId}: ${note}`)
  judge.log.info({ problemId }, note)
  if (timeLimitMs === stored.limits.timeLimitMs) return

  await db.transaction(async (tx) => {
    if (!(await advanceVersion(tx, problemId, version))) return
    await insertVersion(tx, {
      problem_id: problemId,
      version: version + 1,
      task: JSON.stringify(withTimeLimit(stored, timeLimitMs)),
      outline: JSON.stringify({ ...outline, limits: { ...outline.limits, timeLimitMs } }),
      size_bytes: 0,
      created_at: judge.clock.now(),
    })
  })
}
