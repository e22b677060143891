import { type ChannelEnd, excerptOf, type Input, type Output } from '../sandbox/index.ts'
import { CALLS, FEEDBACK, MESSAGE_FILE, SCORE_FILE } from './jury-calls.ts'
import { type JuryHost, type JuryRole, withJuryProgram } from './jury-program.ts'
import { type JuryReport, ruleOnJury } from './jury-rules.ts'
import type { JuryProgram, Limits, TestCase } from './task.ts'
import type { Ruling } from './verdict-rules.ts'

export const JURY_LIMITS: Limits = { timeLimitMs: 15_000, memoryLimitKb: 1024 * 1024, outputLimitKb: 64 * 1024 }
const MAX_JURY_TIME_MS = 120_000
const MESSAGE_BYTES = 4096
/** Room for what it prints to debug, ahead of testlib's own line. */
const STDERR_BYTES = 64 * 1024

export interface JuryRequest {
  test: TestCase
  args: string[]
  /** What a checker is to check. */
  output?: Output
  /** The submission's time limit, which an interactor must outlast. */
  extraTimeMs?: number
  onStarted?(): void
}

export interface JuryRun {
  /** Throws `ProblemFault` if the program is broken. */
  rule(): Ruling
  /** What a testlib interactor has left for the checker. */
  written: Output
}

export type Jury = (request: JuryRequest) => Promise<JuryRun>

export interface JurySetup {
  role: JuryRole
  program: JuryProgram
  channel?: ChannelEnd
  signal: AbortSignal | undefined
}

/** Lends a checker or an interactor. Each run gets copies of one test's files and an empty feedback folder. */
export function withJury<T>(host: JuryHost, setup: JurySetup, use: (jury: Jury) => Promise<T>): Promise<T> {
  const { role, program, channel, signal } = setup
  const limits = { ...JURY_LIMITS, ...program.limits }
  const { files, readsStdin, command } = CALLS[program.protocol]
  const extras = { files: Object.values(files), scratch: FEEDBACK, ...(channel && { channel }) }

  return withJuryProgram(host, role, program, signal, (compiled) =>
    compiled.withRunner(
      limits,
      (runOn, box) =>
        use(async ({ test, args, output, extraTimeMs = 0, onStarted = () => {} }) => {
          const [stdin, file]: (Input | undefined)[] = readsStdin ? [output, undefined] : [undefined, output]
          await box.fill(files.input, test.input)
          await box.fill(files.answer, test.answer)
          await box.fill(files.output, file)
          const timeLimitMs = Math.min(limits.timeLimitMs, MAX_JURY_TIME_MS) + extraTimeMs
          const run = await runOn(stdin, { args: command(args), limits: { timeLimitMs }, onStarted })
          const report: JuryReport = {
            ...run,
            args,
            stdout: await excerptOf(run.stdout, MESSAGE_BYTES, compiled.path),
            stderr: await excerptOf(run.stderr, STDERR_BYTES, compiled.path),
            judgeMessage: await box.readScratch(MESSAGE_FILE, MESSAGE_BYTES),
            teamMessage: await box.readScratch('teammessage.txt', MESSAGE_BYTES),
            score: await box.readScratch(SCORE_FILE, MESSAGE_BYTES),
            scoreMultiplier: await box.readScratch('score_multiplier.txt', MESSAGE_BYTES),
          }
          return { rule: () => ruleOnJury(role, program, report), written: await box.read(files.output) }
        }),
      extras,
    ),
  )
}
