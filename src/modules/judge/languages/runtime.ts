import { createRequire } from 'node:module'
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
import { fill, MAX_STACK_KB, memoryValues, toolchainValues, type Values } from './placeholders.ts'
import { precompiledFor } from './precompiled.ts'
import { sourceBytes } from './source.ts'
import type { Toolchain } from './toolchain.ts'

export const COMPILE_MEMORY_KB = 1024 * 1024
const COMPILE_LIMITS: RunLimits = { cpuMs: 30_000, idleMs: 30_000, memoryKb: COMPILE_MEMORY_KB, outputKb: 8 * 1024 }
const COMPILE_VALUES = memoryValues(COMPILE_LIMITS.memoryKb, COMPILE_LIMITS.memoryKb)
const COMPILE_OUTPUT_BYTES = 16 * 1024
const EXCERPT_BYTES = 4 * 1024
const LAST_WORDS_BYTES = 64 * 1024
/** A run may sleep or block for its time limit and this much more. */
const IDLE_GRACE_MS = 1000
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
  cacheFolder: string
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
  excerpts(run: Run, maxBytes?: number): Promise<{ stdout: string; stderr: string }>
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
export async function withCompiled<T>(
  runtime: Runtime,
  source: string | Uint8Array,
  signal: AbortSignal | undefined,
  use: (compilation: Compilation) => Promise<T>,
  { files, isBuilt }: Companions = {},
): Promise<T> {
  const { language, toolchain, sandbox } = runtime
  const bytes = sourceBytes(source)
  const text = new TextDecoder().decode(bytes)
  const { sourceName, entry } = language.inspect?.(text) ?? { sourceName: language.sourceName }
  const values = { ...toolchainValues(toolchain), source: sourceName, entry }
  const attachments = isBuilt
    ? {}
    : {
        ...ownFiles(language),
        ...(await precompiledFor(
          runtime,
          text,
          boxSpec(runtime, 'compiler', { ...values, ...COMPILE_VALUES }, signal),
        )),
      }
  return sandbox.withWorkspace({ ...files, [sourceName]: bytes }, async (workspace) => {
    const attached = await workspace.attach(attachments)
    const { output, isCompiled } = isBuilt
      ? { output: '', isCompiled: true }
      : await compile(runtime, workspace, { ...values, attached }, signal)
    if (!isCompiled) return use({ output })
    if (!(await makeRunnable(language, workspace))) return use({ output: `${output}The source is not a program.` })
    return use({ output, program: programIn(runtime, workspace, values, signal) })
  })
}

function ownFiles({ attached = {} }: Language): Record<string, string> {
  const { resolve } = createRequire(import.meta.url)
  return Object.fromEntries(Object.entries(attached).map(([name, specifier]) => [name, resolve(specifier)]))
}

/** False if the compiler succeeded and made no program, as for a Pascal unit. */
async function makeRunnable({ executable }: Language, workspace: Workspace): Promise<boolean> {
  try {
    if (executable) await workspace.makeExecutable(executable)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return false
    throw error
  }
}

function boxSpec(
  { language, toolchain }: Runtime,
  role: BoxSpec['role'],
  values: Values,
  signal?: AbortSignal,
): BoxSpec {
  const own = Object.entries(language.environment ?? {}).map(([name, value]) => [name, fill(value, values)])
  const readable = [...toolchain.readable, ...(values.attached ? [`${values.attached}`] : [])]
  return {
    role,
    readable,
    mayPairSockets: language.pairsSockets,
    environment: { ...ENVIRONMENT, ...Object.fromEntries(own) },
    signal,
  }
}

async function compile(
  runtime: Runtime,
  workspace: Workspace,
  known: Values,
  signal: AbortSignal | undefined,
): Promise<{ output: string; isCompiled: boolean }> {
  const values = { ...known, ...COMPILE_VALUES }
  const command = runtime.language.compile?.map((word) => fill(word, values))
  if (!command) return { output: '', isCompiled: true }
  return workspace.withBox(boxSpec(runtime, 'compiler', values, signal), async (box) => {
    const run = await box.run({ command, limits: COMPILE_LIMITS })
    const parts = [
      await excerptOf(run.stdout, EXCERPT_BYTES, workspace.path),
      await excerptOf(run.stderr, COMPILE_OUTPUT_BYTES, workspace.path),
      run.exceeded ? COMPILER_STOPPED[run.exceeded] : run.signal && `The compiler was ended by ${run.signal}.`,
    ]
    return { output: parts.filter(Boolean).join('\n'), isCompiled: run.exitCode === 0 && !run.exceeded }
  })
}

function programIn(runtime: Runtime, workspace: Workspace, known: Values, signal: AbortSignal | undefined): Program {
  const { language } = runtime
  const valuesUnder = (limitKb: number): Values => ({
    ...known,
    ...memoryValues(limitKb, limitKb + language.allowance.memoryKb),
  })
  const specUnder = ({ memoryLimitKb }: ProgramLimits): BoxSpec =>
    boxSpec(runtime, 'program', valuesUnder(memoryLimitKb), signal)
  return {
    path: workspace.path,
    withRunner: (usualLimits, use, extras) =>
      workspace.withBox({ ...specUnder(usualLimits), ...extras }, (box) =>
        use(async (input, { args = [], limits: ownLimits, onStarted } = {}) => {
          const { timeLimitMs, memoryLimitKb, outputLimitKb } = { ...usualLimits, ...ownLimits }
          const limits: RunLimits = {
            cpuMs: timeLimitMs + language.allowance.timeMs,
            idleMs: timeLimitMs + IDLE_GRACE_MS,
            memoryKb: memoryLimitKb + language.allowance.memoryKb,
            outputKb: outputLimitKb,
          }
          const command = [...language.run.map((word) => fill(word, valuesUnder(memoryLimitKb))), ...args]
          const run = await box.run({ command, input, limits, onStarted })
          return noteRefusedMemory(language, noteFullStack(run, memoryLimitKb))
        }, box),
      ),
    excerpts: async ({ stdout, stderr }, maxBytes = EXCERPT_BYTES) => ({
      stdout: await excerptOf(stdout, maxBytes, workspace.path),
      stderr: await excerptOf(stderr, maxBytes, workspace.path),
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
  // Go names the cause first, and a long trace follows.
  const lastWords = await tailOf(run.stderr, LAST_WORDS_BYTES)
  return language.outOfMemory.some((phrase) => lastWords.includes(phrase)) ? { ...run, exceeded: 'memory' } : run
}
