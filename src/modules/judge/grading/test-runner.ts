import { open } from 'node:fs/promises'
import type { Program } from '../languages/index.ts'
import { fileSource, type Output, type Run, type Sandbox } from '../sandbox/index.ts'
import { compareOutput } from './compare.ts'
import { INTERACTOR_GRACE_MS, INTERACTOR_SIDE, interact, SUBMISSION_SIDE } from './interaction.ts'
import { type Jury, withJury } from './jury.ts'
import type { JuryHost } from './jury-program.ts'
import { ProblemFault } from './problem-fault.ts'
import type { Checker, JuryProgram, Task, TestCase } from './task.ts'
import { type Ruling, ruleOnRun } from './verdict-rules.ts'

export interface PlannedTest {
  test: TestCase
  /** Its place among the task's tests, from 1. */
  number: number
  isSample: boolean
  checker: Checker
}

/** The run's outputs can be read until the next test. */
export type RunTest = (planned: PlannedTest) => Promise<{ run: Run; ruling: Ruling }>

export interface Bench {
  task: Task
  program: Program
  sandbox: Sandbox
  juryHost: JuryHost
  signal: AbortSignal | undefined
}

type Check = (planned: PlannedTest, output: Output) => Promise<Ruling>

/** Sets up the boxes that the task needs, and lends the way to judge one test in them. */
export function withTestRunner<T>(bench: Bench, use: (runTest: RunTest) => Promise<T>): Promise<T> {
  const { task, juryHost, signal } = bench
  function withChecker(jury?: Jury): Promise<T> {
    const check: Check = (planned, output) => checkOutput(planned, output, jury)
    return task.interactor ? withInteraction(bench, task.interactor, check, use) : withBatch(bench, check, use)
  }
  if (!task.checkerProgram) return withChecker()
  return withJury(juryHost, { role: 'checker', program: task.checkerProgram, signal }, withChecker)
}

function withBatch<T>({ task, program }: Bench, check: Check, use: (runTest: RunTest) => Promise<T>): Promise<T> {
  const { input, output } = task.namedFiles ?? {}
  const files = [...new Set([input, output])].filter((name) => typeof name === 'string')
  return program.withRunner(
    task.limits,
    (runOn, box) =>
      use(async (planned) => {
        const { test } = planned
        if (output) await box.fill(output)
        if (input) await box.fill(input, test.input)
        let run = await runOn(input ? undefined : test.input, { limits: test.limits })
        if (output) {
          const stdout = await box.read(output)
          const isTooLong = stdout.sizeBytes > { ...task.limits, ...test.limits }.outputLimitKb * 1024
          run = { ...run, stdout, exceeded: isTooLong && run.exceeded !== 'memory' ? 'output' : run.exceeded }
        }
        return { run, ruling: ruleOnRun(run) ?? (await check(planned, run.stdout)) }
      }),
    { files },
  )
}

function withInteraction<T>(
  { task, program, sandbox, juryHost, signal }: Bench,
  interactor: JuryProgram,
  check: Check,
  use: (runTest: RunTest) => Promise<T>,
): Promise<T> {
  return sandbox.withChannel((channel) => {
    const setup = { role: 'interactor', program: interactor, channel: channel.ends[INTERACTOR_SIDE], signal } as const
    return withJury(juryHost, setup, (jury) =>
      program.withRunner(
        task.limits,
        (runOn) =>
          use(async (planned) => {
            const { test, checker } = planned
            const args = checker.kind === 'interactor' ? checker.args : []
            const extraTimeMs = (test.limits?.timeLimitMs ?? task.limits.timeLimitMs) + INTERACTOR_GRACE_MS
            const { run, ruling, written } = await interact(
              channel,
              (onStarted) => runOn(undefined, { limits: test.limits, onStarted }),
              (onStarted) => jury({ test, args, extraTimeMs, onStarted }),
            )
            const isDecided =
              ruling.verdict !== 'AC' ||
              ruling.points !== undefined ||
              checker.kind === 'interactor' ||
              interactor.protocol === 'icpc'
            return { run, ruling: isDecided ? ruling : await check(planned, written) }
          }),
        { channel: channel.ends[SUBMISSION_SIDE] },
      ),
    )
  })
}

async function checkOutput({ test, checker, isSample }: PlannedTest, output: Output, jury?: Jury): Promise<Ruling> {
  if (checker.kind === 'interactor') throw new ProblemFault('The problem has no interactor.')
  if (checker.kind === 'program') {
    if (!jury) throw new ProblemFault('The problem has no checker.')
    return (await jury({ test, args: checker.args, output })).rule()
  }
  const answer = await open(test.answer)
  try {
    return await compareOutput(checker, fileSource(answer), output, isSample)
  } finally {
    await answer.close()
  }
}
