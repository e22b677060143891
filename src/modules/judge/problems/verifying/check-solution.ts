import type { SolutionCheck } from '../../../../contracts/judge/verification.ts'
import { SECOND_MS } from '../../../../platform/clock.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob, type JobHandler } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import type { Grading } from '../../grading/index.ts'
import type { PackagedSolution } from '../../packages/index.ts'
import { hasLanguage, JUDGE_QUEUE } from '../../submissions/capacity.ts'
import { requireFitHost } from '../../submissions/placement.ts'
import type { JudgeTables } from '../../tables.ts'
import { type SolutionProgress, verifySolutions } from '../../verification/index.ts'
import { loadTask } from '../store.ts'
import { mapTaskFiles } from '../stored-task.ts'
import type { SolutionCheckRow } from '../tables.ts'
import { offeredGrader } from './offered-grader.ts'
import { findOpenCheck, updateOpenCheck } from './store.ts'

const MAX_COMPILE_OUTPUT = 2000

interface Payload {
  checkId: string
}

/** Each queues the next, so a problem's solutions never slow each other, and submissions get in between. */
export const checkSolution = defineJob<Payload>('judge.check-solution', {
  queue: JUDGE_QUEUE,
  priority: 'low',
  maxAttempts: 3,
})

export function checkHandler(judge: JudgeContext): JobHandler<Payload> {
  return {
    run: ({ checkId }, { signal }) => runCheck(judge, checkId, signal),
    async onDead(tx, { checkId }) {
      const check = await findOpenCheck(tx.tables(), 'id', checkId)
      const reason = 'The judge failed on it. An admin finds the cause among the dead letters.'
      if (check) await finish(judge, tx.tables(), check, { outcome: 'skipped', reason })
    },
  }
}

export async function enqueueNextCheck({ jobs }: JudgeContext, tx: Tx<JudgeTables>, problemId: string): Promise<void> {
  const next = await findOpenCheck(tx, 'problem_id', problemId)
  if (next) await jobs.enqueue(tx, checkSolution, { checkId: next.id })
}

async function finish(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  check: SolutionCheckRow,
  result: Partial<SolutionCheck>,
): Promise<void> {
  const report = { ...JSON.parse(check.report), progress: null, ...result }
  if (await updateOpenCheck(tx, check.id, report)) await enqueueNextCheck(judge, tx, check.problem_id)
}

async function runCheck(judge: JudgeContext, checkId: string, signal: AbortSignal): Promise<void> {
  const { db, blobs, host } = judge
  if (!host) throw new Error('This process does not judge')
  const check = await findOpenCheck(db.primary, 'id', checkId)
  if (!check) return
  const solution: PackagedSolution = JSON.parse(check.solution)
  const grader = await offeredGrader(host)
  const language = solution.language ?? grader.languageOfFile(solution.path)
  const stored = await loadTask(db.primary, check.problem_id, check.version)
  // One in a language that works nowhere is skipped, not waited for.
  if (language && hasLanguage((await judge.capacity()).working, language)) {
    await requireFitHost(judge, stored, language, signal)
  }
  const local = await mapTaskFiles(stored, (key) => blobs.localPath(key))
  // Only those who may read every test get the report, so a secret one is quoted as a sample is.
  const task = { ...local, groups: local.groups.map((group) => ({ ...group, isSample: true })) }
  const solutions = [{ ...solution, file: await blobs.localPath(solution.file) }]
  const [report] = await verifySolutions(
    { grader, signal, onProgress: progressWriter(judge, check) },
    { task, solutions },
  )
  if (!report) throw new Error(`${solution.path} got no report`)
  const { outcome, reason, grading } = report
  const judged = grading && {
    verdict: grading.verdict,
    score: grading.score,
    failed_test: outcome === 'mismatch' ? failedTestOf(grading) : null,
    time_ms: Math.round(grading.timeMs),
    compile_output: grading.verdict === 'CE' ? grading.compileOutput.slice(0, MAX_COMPILE_OUTPUT) : null,
  }
  await db.transaction((tx) => finish(judge, tx, check, { outcome, reason, ...judged }))
}

function failedTestOf({ tests, verdict }: Grading): SolutionCheck['failed_test'] {
  const test = verdict === 'AC' ? undefined : tests.find((each) => each.verdict === verdict)
  if (!test) return null
  return { name: test.name, reason: test.reason, message: test.message, checker_message: test.checkerMessage }
}

/** At most once a second. A write that is late or lost does no harm. */
function progressWriter(
  { db, clock, log }: JudgeContext,
  check: SolutionCheckRow,
): (progress: SolutionProgress) => void {
  let writtenAt = -Infinity
  return ({ step }) => {
    if (step.status !== 'running' || clock.now() - writtenAt < SECOND_MS) return
    writtenAt = clock.now()
    const report = {
      ...JSON.parse(check.report),
      progress: { tests_done: step.testsDone, tests_total: step.testsTotal },
    }
    db.transaction((tx) => updateOpenCheck(tx, check.id, report)).catch((err) =>
      log.warn({ err }, 'progress was not stored'),
    )
  }
}
