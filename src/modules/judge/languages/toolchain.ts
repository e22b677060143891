import { readdir, realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { findPrograms, type HostProgram, inspectProgram, isSystemPath, runHostTool } from '../sandbox/index.ts'
import type { Language } from './language.ts'
import { fill, type Tools, toolchainValues } from './placeholders.ts'

/** A language's tools as found on this host. */
export interface Toolchain extends Tools {
  version: string | null
  readable: string[]
}

/** Asks the program about itself. This is unconfined, and involves nothing from a user. */
export async function describeToolchain(
  language: Language,
  found: HostProgram,
  searchPath: string,
): Promise<Toolchain> {
  const environment = { PATH: `${searchPath}:/usr/bin:/bin`, LC_ALL: 'C' }
  const place = language.locate && (await runHostTool(found.foundAt, language.locate, environment)).trim()
  const located =
    place && ((await inspectProgram(place)) ?? (await inspectProgram(join(place, 'bin', language.programs[0] ?? ''))))
  const program = located || found
  const home = await homeOf(program)
  const runner = language.runner ? await findRunner(language.runner, home, searchPath) : undefined
  const tools = { program, home, ...(runner && { runner, runnerHome: await homeOf(runner) }) }
  const filled = (words: string[]): string[] => words.map((word) => fill(word, toolchainValues(tools)))

  const [command = '', ...args] = filled(language.version ?? ['{program}', '--version'])
  const banner = await runHostTool(command, args, environment)
  const listed = await Promise.all(filled(language.readable ?? []).map(expandPattern))
  const installed = [program, runner].flatMap((tool) => (tool ? installationOf(tool.path) : []))
  return { ...tools, version: versionIn(banner), readable: [...listed.flat(), ...installed] }
}

async function homeOf({ path }: HostProgram): Promise<string> {
  return dirname(dirname(await realpath(path)))
}

async function findRunner(name: string, home: string, searchPath: string): Promise<HostProgram> {
  const runner = (await inspectProgram(join(home, 'bin', name))) ?? (await findPrograms([name], searchPath))[0]
  if (!runner) throw new Error(`it needs ${name}, which was not found`)
  return runner
}

/** The vendor's note in brackets is skipped: `gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0`. */
function versionIn(banner: string): string | null {
  return /\d+(\.\d+)+/.exec(banner.replace(/\(.*?\)/g, ''))?.[0] ?? null
}

/** Never the whole prefix, which may be a home folder. */
function installationOf(programPath: string): string[] {
  if (isSystemPath(programPath)) return []
  if (basename(dirname(programPath)) !== 'bin') return [programPath]
  const prefix = dirname(dirname(programPath))
  return [programPath, ...['lib', 'lib64', 'libexec', 'include'].map((name) => join(prefix, name))]
}

async function expandPattern(pattern: string): Promise<string[]> {
  if (!pattern.endsWith('*')) return [pattern]
  const folder = dirname(pattern)
  const names = await readdir(folder).catch(() => [])
  return names.filter((name) => name.startsWith(basename(pattern).slice(0, -1))).map((name) => join(folder, name))
}
