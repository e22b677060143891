import { type Runtime, withCompiled } from '../languages/index.ts'
import { requireRoomToRun, SandboxError, toJudgeFault } from '../sandbox/index.ts'
import { explainReason } from './explain-reason.ts'
import type { GradeRequest, Grading, TestResult } from './grader-types.ts'
import type { JuryHost } from './jury-program.ts'
import { ProblemFault } from './problem-fault.ts'
import { type JudgeTest, type Scored, scoreSubmission, worthOfTests } from './scoring.ts'
import type { Task } from './task.ts'
import { type Bench, type PlannedTest, withTestRunner } from './test-runner.ts'
import { FULL_SCORE, maxScoreOf, type Ruling, ruleOnWorth } from './verdict-rules.ts'

export async function grade(runtime: Runtime, juryHost: JuryHost, request: GradeRequest): Promise<Grading> {
  try {
    request.signal?.throwIfAborted()
    await requireRoomToRun()
    const grading = await compileAndRun(runtime, juryHost, request)
    if (grading.verdict !== 'AC') await requireRoomToRun()
    request.signal?.throwIfAborted()
    return grading
  } catch (error) {
    request.signal?.throwIfAborted()
    // Whatever a program does ends in a verdict, so anything thrown is the judge's fault.
    throw toJudgeFault(error)
  }
}

function compileAndRun(runtime: Runtime, juryHost: JuryHost, request: GradeRequest): Promise<Grading> {
  const { task, signal } = request
  const { sandbox } = runtime
  const plan = planTests(task)
  if (plan.size === 0) throw new SandboxError('the problem has no tests')
  request.onProgress?.({ status: 'compiling' })
  return withCompiled(runtime, request.source, signal, async ({ output, program }) => {
    const tests: TestResult[] = []
    const conclude = (scored: Pick<Scored, 'verdict'> & Partial<Scored>, fault: string | null = null): Grading => ({
      score: 0,
      groups: [],
      ...scored,
      maxScore: maxScoreOf(task),
      timeMs: tests.reduce((most, test) => Math.max(most, test.timeMs), 0),
      memoryKb: tests.reduce((most, test) => Math.max(most, test.memoryKb), 0),
      compileOutput: output,
      backend: sandbox.backend,
      tests,
      fault,
    })
    if (!program) return conclude({ verdict: 'CE' })
    try {
      return conclude(await runTests({ task, program, sandbox, juryHost, signal }, plan, tests, request))
    } catch (error) {
      if (error instanceof ProblemFault) return conclude({ verdict: 'JE' }, error.message)
      throw error
    }
  })
}

function planTests({ groups }: Task): Map<string, PlannedTest> {
  const plan = new Map<string, PlannedTest>()
  for (const { tests, isSample, checker } of groups) {
    for (const test of tests) {
      if (plan.has(test.name)) throw new SandboxError(`the problem has two tests named ${test.name}`)
      plan.set(test.name, { test, number: plan.size + 1, isSample, checker: test.checker ?? checker })
    }
  }
  return plan
}

/** Adds to `results` as it goes, so that they outlast a fault of the problem. */
function runTests(
  bench: Bench,
  plan: Map<string, PlannedTest>,
  results: TestResult[],
  { onProgress, excerptBytes }: GradeRequest,
): Promise<Scored> {
  const { task, program } = bench
  const worth = task.scoring && worthOfTests(task.scoring)
  const rulings = new Map<string, Ruling>()
  return withTestRunner(bench, (runTest) => {
    async function judgeAnew(name: string): Promise<Ruling> {
      const planned = plan.get(name)
      if (!planned) throw new ProblemFault('The problem gives a score for it, but has no such test.')
      onProgress?.({ status: 'running', testsDone: results.length, testsTotal: plan.size })
      const { run, ruling: given } = await runTest(planned)
      const ruling = ruleOnWorth(given, worth?.get(name))
      results.push({
        name,
        number: planned.number,
        isSample: planned.isSample,
        verdict: ruling.verdict,
        timeMs: run.cpuMs,
        memoryKb: run.memoryKb,
        reason: ruling.reason,
        message: explainReason(ruling.reason),
        checkerMessage: ruling.checkerMessage ?? '',
        ...(planned.isSample ? await program.excerpts(run, excerptBytes) : { stdout: '', stderr: '' }),
      })
      rulings.set(name, ruling)
      return ruling
    }
    const judgeTest: JudgeTest = async (name) =>
      rulings.get(name) ??
      judgeAnew(name).catch((error) => {
        throw error instanceof ProblemFault ? new ProblemFault(`Test ${name}: ${error.message}`) : error
      })
    return task.scoring ? scoreSubmission(task.scoring, judgeTest) : passOrFail(task, [...plan.keys()], judgeTest)
  })
}

/** The first failure decides. */
async function passOrFail({ onFailure }: Task, names: string[], judgeTest: JudgeTest): Promise<Scored> {
  let verdict: Scored['verdict'] = 'AC'
  for (const name of names) {
    const ruling = await judgeTest(name)
    if (verdict === 'AC') verdict = ruling.verdict
    if (verdict !== 'AC' && onFailure !== 'continue') break
  }
  return { verdict, score: verdict === 'AC' ? FULL_SCORE : 0, groups: [] }
}
