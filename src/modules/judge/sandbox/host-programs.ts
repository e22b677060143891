import { execFile } from 'node:child_process'
import { constants } from 'node:fs'
import { access, realpath, stat } from 'node:fs/promises'
import { delimiter, isAbsolute, join } from 'node:path'
import { isSystemPath } from './visible-paths.ts'

const HOST_TIMEOUT_MS = 120_000

export interface HostProgram {
  /** What to execute. */
  path: string
  /** Before links are followed. A version manager such as rustup goes by the name that it is called by. */
  foundAt: string
  /** Changes when the program is replaced. */
  identity: string
}

/** Every program on `searchPath` with one of these names: the system's first, then in the order of the names. */
export async function findPrograms(names: readonly string[], searchPath: string): Promise<HostProgram[]> {
  const folders = searchPath.split(delimiter).filter((folder) => isAbsolute(folder))
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)))
  const found = (await Promise.all(paths.map(inspectProgram))).filter((program) => program !== undefined)
  return found
    .filter((program, index) => found.findIndex(({ identity }) => identity === program.identity) === index)
    .toSorted((a, b) => Number(isSystemPath(b.path)) - Number(isSystemPath(a.path)))
}

export async function inspectProgram(path: string): Promise<HostProgram | undefined> {
  try {
    await access(path, constants.X_OK)
    const [target, status] = await Promise.all([realpath(path), stat(path)])
    if (!status.isFile()) return undefined
    // A link's name may matter, as clang++'s does, but only the system's links can be followed in the sandbox.
    return {
      path: isSystemPath(path) && isSystemPath(target) ? path : target,
      foundAt: path,
      identity: `${target}:${status.size}:${status.mtimeMs}`,
    }
  } catch {
    return undefined
  }
}

/** Runs one of the host's own tools, unconfined, and returns what it says. Never give it anything from a user. */
export function runHostTool(path: string, args: readonly string[], env: Record<string, string>): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { env, cwd: '/', timeout: HOST_TIMEOUT_MS, killSignal: 'SIGKILL' } as const
    execFile(path, args, options, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr.trim().slice(0, 500) || `${path} failed (${error.code ?? error.signal})`))
      else resolve(stdout || stderr)
    }).stdin?.end()
  })
}
