import { readFile, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Finding } from '../../../contracts/judge/abilities.ts'
import {
  cachePath,
  findPrograms,
  type HostProgram,
  inspectProgram,
  isSystemPath,
  messageOf,
  type Sandbox,
  writeCacheEntry,
} from '../sandbox/index.ts'
import type { Language } from './language.ts'
import { type ProgramLimits, type Runtime, withCompiled } from './runtime.ts'
import { describeToolchain, type Toolchain } from './toolchain.ts'

const SELF_TEST_LIMITS: ProgramLimits = { timeLimitMs: 10_000, memoryLimitKb: 256 * 1024, outputLimitKb: 64 }

export interface LanguageStatus {
  id: string
  name: string
  available: boolean
  version: string | null
  /** Why it is not available, and how to mend that. */
  reason: string | null
  finding?: Finding
  /** Added to a problem's memory limit. */
  allowance_kb?: number
  /** Its self-test has yet to end. */
  is_pending?: boolean
}

export interface DiscoveryHost {
  sandbox: Sandbox
  cacheFolder: string
  searchPath: string
  /** Ends a self-test, which then throws. */
  signal?: AbortSignal | undefined
}

export interface Discovery {
  status: LanguageStatus
  runtime?: Runtime
}

/** Finds the first toolchain that passes the language's self-test in the sandbox. Only a success is cached. */
export async function discoverLanguage(language: Language, host: DiscoveryHost): Promise<Discovery> {
  const { sandbox, cacheFolder, searchPath, signal } = host
  const { candidates, entry, known } = await lookUp(language, host)
  if (known) return known

  let problem: string | undefined
  for (const candidate of candidates) {
    try {
      signal?.throwIfAborted()
      const toolchain = await describeToolchain(language, candidate, searchPath)
      await selfTest({ language, toolchain, sandbox, cacheFolder }, signal)
      // Without the entry, the next start is only slower.
      await writeCacheEntry(entry, (draft) => writeFile(draft, JSON.stringify(toolchain))).catch(() => {})
      return available({ language, toolchain, sandbox, cacheFolder })
    } catch (error) {
      signal?.throwIfAborted()
      problem ??= explainFailure(candidate, error)
    }
  }
  return lacking(language, problem)
}

/** What is known without a self-test: that the language has no toolchain, or one that has passed before. */
export async function recallLanguage(language: Language, host: DiscoveryHost): Promise<Discovery | undefined> {
  return (await lookUp(language, host)).known
}

async function lookUp(
  language: Language,
  { sandbox, cacheFolder, searchPath }: DiscoveryHost,
): Promise<{ candidates: HostProgram[]; entry: string; known?: Discovery }> {
  const candidates = await findCandidates(language, searchPath)
  const entry = cachePath(cacheFolder, 'language', [language, candidates, sandbox.fingerprint])
  if (candidates.length === 0) return { candidates, entry, known: lacking(language) }
  const toolchain = await recallToolchain(entry)
  return { candidates, entry, known: toolchain && available({ language, toolchain, sandbox, cacheFolder }) }
}

function lacking(language: Language, cause?: string): Discovery {
  const command = language.installHint
  const reason = `${cause ?? `${language.programs[0]} was not found.`} Install the system's (${command}) and restart.`
  return unavailable(language, reason, { code: cause ? 'toolchain_broken' : 'toolchain_missing', cause, command })
}

export function unavailable({ id, name }: Pick<Language, 'id' | 'name'>, reason: string, finding?: Finding): Discovery {
  return { status: { id, name, available: false, version: null, reason, ...(finding && { finding }) } }
}

export function available(runtime: Runtime): Discovery {
  const { id, name, allowance } = runtime.language
  const { version } = runtime.toolchain
  return { status: { id, name, available: true, version, reason: null, allowance_kb: allowance.memoryKb }, runtime }
}

/** The Node that runs this server is the last resort, as a service's PATH often lacks it. */
async function findCandidates(language: Language, searchPath: string): Promise<HostProgram[]> {
  const found = await findPrograms(language.programs, searchPath)
  const own = language.programs.includes(basename(process.execPath)) && (await inspectProgram(process.execPath))
  return own && !found.some(({ identity }) => identity === own.identity) ? [...found, own] : found
}

async function recallToolchain(entry: string): Promise<Toolchain | undefined> {
  try {
    const toolchain: Toolchain = JSON.parse(await readFile(entry, 'utf8'))
    for (const tool of [toolchain.program, toolchain.runner]) {
      if (tool && (await inspectProgram(tool.path))?.identity !== tool.identity) return undefined
    }
    return toolchain
  } catch {
    return undefined
  }
}

export function selfTest(runtime: Runtime, signal: AbortSignal | undefined): Promise<void> {
  return runtime.sandbox.withWorkspace({ input: Buffer.from('19 23\n') }, (data) =>
    withCompiled(runtime, runtime.language.selfTest, signal, async ({ output, program }) => {
      if (!program) throw new Error(output)
      await program.withRunner(SELF_TEST_LIMITS, async (runOn) => {
        const run = await runOn(join(data.path, 'input'))
        const { stdout, stderr } = await program.excerpts(run)
        if (run.exitCode === 0 && !run.exceeded && stdout.trim() === '42') return
        throw new Error(stderr || `the answer was wrong (${run.exceeded ?? run.signal ?? `status ${run.exitCode}`})`)
      })
    }),
  )
}

function explainFailure({ path, foundAt }: HostProgram, error: unknown): string {
  const cause = messageOf(error).replace(/\s+/g, ' ').trim().slice(0, 300).replace(/\.$/, '')
  const hint = isSystemPath(path) ? '' : " A toolchain in a private folder may be out of a judged program's reach."
  return `${foundAt} failed its self-test in the sandbox: ${cause}.${hint}`
}
