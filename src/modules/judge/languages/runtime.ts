import {
  type Box,
  type BoxSpec,
  excerptOf,
  type Input,
  type Run,
  type RunLimits,
  type Sandbox,
  tailOf,
  type Workspace,
} from '../sandbox/index.ts'
import type { Language } from './language.ts'
import { sourceBytes } from './source.ts'
import type { Toolchain } from './toolchain.ts'

const COMPILE_LIMITS: RunLimits = { cpuMs: 30_000, idleMs: 30_000, memoryKb: 1024 * 1024, outputKb: 8 * 1024 }
const COMPILE_OUTPUT_BYTES = 16 * 1024
const EXCERPT_BYTES = 4 * 1024
/** A run may sleep or block for its time limit and this much more. */
const IDLE_GRACE_MS = 1000
/** V8 counts a stack's bytes in 31 bits. */
const MAX_STACK_KB = 2 * 1024 * 1024 - 1
const ENVIRONMENT = { PATH: '/usr/local/bin:/usr/bin:/bin', LANG: 'C.UTF-8', TZ: 'UTC' }

const COMPILER_STOPPED: Record<NonNullable<Run['exceeded']>, string> = {
  cpu: `Compiling took more than ${COMPILE_LIMITS.cpuMs / 1000} seconds.`,
  idle: `Compiling took more than ${COMPILE_LIMITS.idleMs / 1000} seconds.`,
  memory: `Compiling needed more than ${COMPILE_LIMITS.memoryKb / 1024} MiB of memory.`,
  output: 'The compiler wrote too much.',
  disk: 'The compiler wrote too much.',
  threads: 'The compiler started too many processes.',
}

/** A language together with the toolchain and the sandbox that run it here. */
export interface Runtime {
  language: Language
  toolchain: Toolchain
  sandbox: Sandbox
}

export interface Compilation {
  output: string
  /** Absent when the source did not compile. */
  program?: Program
}

export interface Program {
  /** Lends a way to run the program under a problem's limits, once for each input. */
  withRunner<T>(
    limits: ProgramLimits,
    use: (run: Runner, box: Box) => Promise<T>,
    extras?: Pick<BoxSpec, 'files' | 'scratch' | 'channel'>,
  ): Promise<T>
  /** The folder that it was compiled in. */
  path: string
  /** The beginning of a run's two outputs. */
  excerpts(run: Run): Promise<{ stdout: string; stderr: string }>
}

export type Runner = (
  input: Input | undefined,
  options?: { args?: string[]; limits?: Partial<ProgramLimits> | undefined; onStarted?: () => void },
) => Promise<Run>

/** What stands beside a source. If `isBuilt`, the files are those of an earlier compilation, and none is run. */
export interface Companions {
  files?: Record<string, Uint8Array>
  isBuilt?: boolean
}

export interface ProgramLimits {
  timeLimitMs: number
  memoryLimitKb: number
  outputLimitKb: number
}

/** Compiles `source` in the sandbox. The program exists until `use` settles. */
export function withCompiled<T>(
  runtime: Runtime,
  source: string | Uint8Array,
  signal: AbortSignal | undefined,
  use: (compilation: Compilation) => Promise<T>,
  { files, isBuilt }: Companions = {},
): Promise<T> {
  const { language, toolchain, sandbox } = runtime
  const spec = { readable: toolchain.readable, environment: { ...ENVIRONMENT, ...language.environment }, signal }
  return sandbox.withWorkspace({ ...files, [language.sourceName]: sourceBytes(source) }, async (workspace) => {
    const { output, isCompiled } = isBuilt
      ? { output: '', isCompiled: true }
      : await compile(runtime, workspace, { ...spec, role: 'compiler' })
    if (!isCompiled) return use({ output })
    if (language.executable) await workspace.makeExecutable(language.executable)
    return use({ output, program: programIn(runtime, workspace, { ...spec, role: 'program' }) })
  })
}

function compile(
  runtime: Runtime,
  workspace: Workspace,
  spec: BoxSpec,
): Promise<{ output: string; isCompiled: boolean }> {
  return workspace.withBox(spec, async (box) => {
    const command = fillCommand(runtime.language.compile, runtime.toolchain, COMPILE_LIMITS)
    const run = await box.run({ command, limits: COMPILE_LIMITS })
    const parts = [
      await excerptOf(run.stdout, EXCERPT_BYTES, workspace.path),
      await excerptOf(run.stderr, COMPILE_OUTPUT_BYTES, workspace.path),
      run.exceeded ? COMPILER_STOPPED[run.exceeded] : run.signal && `The compiler was ended by ${run.signal}.`,
    ]
    return { output: parts.filter(Boolean).join('\n'), isCompiled: run.exitCode === 0 && !run.exceeded }
  })
}

function programIn({ language, toolchain }: Runtime, workspace: Workspace, spec: BoxSpec): Program {
  return {
    path: workspace.path,
    withRunner: (usualLimits, use, extras) =>
      workspace.withBox({ ...spec, ...extras }, (box) =>
        use(async (input, { args = [], limits: ownLimits, onStarted } = {}) => {
          const { timeLimitMs, memoryLimitKb, outputLimitKb } = { ...usualLimits, ...ownLimits }
          const limits: RunLimits = {
            cpuMs: timeLimitMs + language.allowance.timeMs,
            idleMs: timeLimitMs + IDLE_GRACE_MS,
            memoryKb: memoryLimitKb + language.allowance.memoryKb,
            outputKb: outputLimitKb,
          }
          const command = [...fillCommand(language.run, toolchain, limits), ...args]
          const run = await box.run({ command, input, limits, onStarted })
          return noteRefusedMemory(language, noteFullStack(run, memoryLimitKb))
        }, box),
      ),
    excerpts: async ({ stdout, stderr }) => ({
      stdout: await excerptOf(stdout, EXCERPT_BYTES, workspace.path),
      stderr: await excerptOf(stderr, EXCERPT_BYTES, workspace.path),
    }),
  }
}

/**
 * Under a limit of 2 GiB, the largest stack overflows within the language's allowance, and the time goes on unwinding it.
 * Such a run holds more than the problem's own limit, which is the better explanation.
 */
export function noteFullStack(run: Run, memoryLimitKb: number): Run {
  const isFull = run.exceeded === 'cpu' && run.memoryKb > Math.max(memoryLimitKb, MAX_STACK_KB)
  return isFull ? { ...run, exceeded: 'memory' } : run
}

async function noteRefusedMemory(language: Language, run: Run): Promise<Run> {
  if (run.exceeded || run.exitCode === 0) return run
  const lastWords = await tailOf(run.stderr, EXCERPT_BYTES)
  return language.outOfMemory.some((phrase) => lastWords.includes(phrase)) ? { ...run, exceeded: 'memory' } : run
}

function fillCommand(template: string[], toolchain: Toolchain, { memoryKb }: RunLimits): string[] {
  const values: Record<string, string | number> = {
    program: toolchain.program.path,
    // Both are above the limit, so that the supervisor's check comes before the runtime's own. V8 takes seconds to
    // unwind a stack that has overflowed, which would make endless recursion TLE.
    heapMb: Math.ceil(memoryKb / 1024) + 64,
    stackKb: Math.min(memoryKb + 64 * 1024, MAX_STACK_KB),
  }
  return template.map((word) => word.replace(/\{(\w+)\}/g, (whole, name) => `${values[name] ?? whole}`))
}
