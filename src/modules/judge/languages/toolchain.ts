import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { type HostProgram, inspectProgram, isSystemPath, runHostTool } from '../sandbox/index.ts'
import type { Language } from './language.ts'

/** A language's tools as found on this host. */
export interface Toolchain {
  program: HostProgram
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
  const realPath = language.locate && (await runHostTool(found.path, language.locate, environment)).trim()
  const program = (realPath && (await inspectProgram(realPath))) || found
  const banner = await runHostTool(program.path, ['--version'], environment)
  const listed = await Promise.all((language.readable ?? []).map(expandPattern))
  return { program, version: versionIn(banner), readable: [...listed.flat(), ...installationOf(program.path)] }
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
