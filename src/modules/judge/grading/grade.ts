import { open } from 'node:fs/promises'
import { type Program, type Runtime, withCompiled } from '../languages/index.ts'
import { fileSource, messageOf, type Run, SandboxError } from '../sandbox/index.ts'
import { explainReason } from './explain-reason.ts'
import type { GradeRequest, Grading, TestResult } from './grader-types.ts'
import type { Task, TestCase, TestGroup } from './task.ts'
import { findMismatch } from './token-checker.ts'
import { type Ruling, ruleOnOutput, ruleOnRun, summarise } from './verdict-rules.ts'

interface PlannedTest {
  group: TestGroup
  test: TestCase
}

export async function grade(runtime: Runtime, request: GradeRequest): Promise<Grading> {
  try {
    request.signal?.throwIfAborted()
    const grading = await compileAndRun(runtime, request)
    request.signal?.throwIfAborted()
    return grading
  } catch (error) {
    request.signal?.throwIfAborted()
    // Whatever a program does ends in a verdict, so anything thrown is the judge's fault.
    throw error instanceof SandboxError ? error : new SandboxError(messageOf(error), { cause: error })
  }
}

function compileAndRun(runtime: Runtime, request: GradeRequest): Promise<Grading> {
  const plan = request.task.groups.flatMap((group) => group.tests.map((test) => ({ group, test })))
  if (plan.length === 0) throw new SandboxError('the problem has no tests')
  refuseUnsupported(request.task)
  request.onProgress?.({ status: 'compiling' })
  return withCompiled(runtime, request.source, request.signal, async ({ output, program }) => {
    const common = { compileOutput: output, backend: runtime.sandbox.backend }
    if (!program) return { verdict: 'CE', score: 0, timeMs: 0, memoryKb: 0, ...common, tests: [] }
    const tests = await runUntilFailure(program, plan, request)
    return { ...summarise(tests), ...common, tests }
  })
}

function refuseUnsupported({ limits: _limits, groups, ...others }: Task): void {
  const parts = [
    ...Object.entries(others).flatMap(([name, value]) => (value && value !== 'stop' ? [name] : [])),
    ...groups.flatMap(({ checker }) => (checker.kind === 'tokens' && !checker.presentationError ? [] : ['checker'])),
    ...groups.flatMap(({ tests }) => (tests.some((test) => test.limits || test.checker) ? ['settings per test'] : [])),
  ]
  if (parts.length > 0) throw new SandboxError(`this problem's ${parts[0]} cannot be judged yet`)
}

function runUntilFailure(program: Program, plan: PlannedTest[], request: GradeRequest): Promise<TestResult[]> {
  return program.withRunner(request.task.limits, async (runOn) => {
    const results: TestResult[] = []
    for (const { group, test } of plan) {
      request.onProgress?.({ status: 'running', testsDone: results.length, testsTotal: plan.length })
      const run = await runOn(test.input)
      const { verdict, reason } = ruleOnRun(run) ?? (await checkOutput(run, { group, test }))
      results.push({
        name: test.name,
        isSample: group.isSample,
        verdict,
        timeMs: run.cpuMs,
        memoryKb: run.memoryKb,
        reason,
        message: explainReason(reason),
        ...(group.isSample ? await program.excerpts(run) : { stdout: '', stderr: '' }),
      })
      if (verdict !== 'AC') break
    }
    return results
  })
}

async function checkOutput(run: Run, { group, test }: PlannedTest): Promise<Ruling> {
  if (group.checker.kind !== 'tokens') throw new SandboxError(`${group.checker.kind} checkers cannot be judged yet`)
  const answer = await open(test.answer)
  try {
    return ruleOnOutput(await findMismatch(group.checker, fileSource(answer), run.stdout), group.isSample)
  } finally {
    await answer.close()
  }
}
