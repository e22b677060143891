import { realpath } from 'node:fs/promises'
import { SandboxError } from './sandbox.ts'

/** Not all of /usr: images commonly keep an application and its data in /usr/src, /usr/share or /usr/local. */
const SYSTEM_PATHS = [
  ...['bin', 'lib', 'lib64', 'libexec', 'include'].flatMap((name) => [`/usr/${name}`, `/usr/local/${name}`]),
  '/bin',
  '/lib',
  '/lib64',
  // Where binutils keeps the linker on Alpine.
  '/usr/x86_64-alpine-linux-musl',
  '/usr/aarch64-alpine-linux-musl',
  '/usr/share/zoneinfo',
  '/etc/alternatives',
  '/etc/ld.so.cache',
]

export interface VisiblePath {
  path: string
  /** The same with links resolved. */
  target: string
}

export function isSystemPath(path: string): boolean {
  return SYSTEM_PATHS.some((folder) => contains(folder, path))
}

/** All that a box may read outside its workspace. Throws rather than expose any of `privatePaths`. */
export async function findVisiblePaths(extra: string[], privatePaths: string[]): Promise<VisiblePath[]> {
  const wanted = [...new Set([...SYSTEM_PATHS, ...extra.filter((path) => !isSystemPath(path))])]
  const resolved = await Promise.all(
    wanted.map(async (path) => ({ path, target: await realpath(path).catch(() => '') })),
  )
  const visible = resolved.filter(({ target }) => target !== '')
  for (const secret of privatePaths) {
    const holder = visible.find(({ target }) => contains(target, secret))
    if (holder) throw new SandboxError(`${secret} lies in ${holder.path}, which judged programs can read; move it`)
  }
  return visible
}

export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`)
}
