import { access, chmod, readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { packagePath } from '../../../platform/package.ts'
import { cachePath, writeCacheEntry } from './cache-folder.ts'
import { type HostProgram, runHostTool } from './host-programs.ts'

/** Not optimised: its time goes to system calls, and this halves the wait on first use. */
const FLAGS = ['-std=gnu11', '-pipe']

export interface Supervisor {
  path: string
  /** Compiles it unless it is there. The cache may be emptied at any time, so call this before each use. */
  ensureBuilt(): Promise<void>
}

export async function locateSupervisor(
  compiler: HostProgram,
  cacheFolder: string,
  environment: Record<string, string>,
): Promise<Supervisor> {
  const folder = packagePath('native')
  const names = (await readdir(folder)).filter((name) => /\.[ch]$/.test(name)).toSorted()
  const texts = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')))
  const path = cachePath(cacheFolder, 'supervisor', [names, texts, FLAGS, process.arch, compiler.identity])
  const sources = names.filter((name) => name.endsWith('.c')).map((name) => join(folder, name))

  async function compile(draft: string): Promise<void> {
    await runHostTool(compiler.path, [...FLAGS, '-o', draft, ...sources], environment)
    // Whatever the umask, the self-test runs it as the user of a run.
    await chmod(draft, 0o755)
  }
  return { path, ensureBuilt: () => access(path).catch(() => writeCacheEntry(path, compile)) }
}
