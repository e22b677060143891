import { chmod, lstat, mkdtemp, readdir, readFile, readlink, realpath, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

/** The name says who owns a folder: the PID namespace, the PID, and the start time, since PIDs are reused. */
const FOLDER_NAME = /^tokiba-work-(\d+)-(\d+)-(\d+)-\w{6}$/
const START_TIME_FIELD = 19

/** The system's temporary folder, unless the user that root's runs get could not reach it. */
export async function findTempRoot(): Promise<string> {
  const preferred = await realpath(tmpdir())
  if (process.getuid?.() !== 0) return preferred
  for (let path = preferred; path !== '/'; path = dirname(path)) {
    if (((await stat(path)).mode & 0o001) === 0) return realpath('/tmp')
  }
  return preferred
}

/** A new private folder. On Linux it is swept once this process has died. */
export async function makePrivateFolder(tempRoot: string = tmpdir()): Promise<string> {
  const owner = `${await pidNamespace()}-${process.pid}-${await startTimeOf('self')}`
  return mkdtemp(join(tempRoot, `tokiba-work-${owner}-`))
}

/** The same, but others can pass through it, without listing it. */
export async function makeTempFolder(tempRoot: string): Promise<string> {
  const path = await makePrivateFolder(tempRoot)
  await chmod(path, 0o711)
  return path
}

export async function withPrivateFolder<Result>(
  use: (path: string) => Promise<Result>,
  tempRoot?: string,
): Promise<Result> {
  const path = await makePrivateFolder(tempRoot)
  try {
    return await use(path)
  } finally {
    await removeTempFolder(path)
  }
}

export function removeTempFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 2 })
}

/** Removes what dead processes of this user left. Another container's folders stay, as its processes are unseen. */
export async function sweepTempFolders(tempRoot: string = tmpdir()): Promise<void> {
  const ownNamespace = await pidNamespace()
  for (const name of await readdir(tempRoot).catch(() => [])) {
    const [, namespace, pid, startTime] = FOLDER_NAME.exec(name) ?? []
    if (!pid || namespace !== ownNamespace) continue
    const path = join(tempRoot, name)
    try {
      const isOurs = (await lstat(path)).uid === process.getuid?.()
      if (isOurs && (await startTimeOf(pid)) !== startTime) await removeTempFolder(path)
    } catch {
      // Another process is sweeping too, or the owner could not be checked. The next start tries again.
    }
  }
}

async function pidNamespace(): Promise<string> {
  return (await readlink('/proc/self/ns/pid').catch(() => '0')).replace(/\D/g, '')
}

/** Undefined if the process has ended. */
async function startTimeOf(pid: string): Promise<string | undefined> {
  try {
    const text = await readFile(`/proc/${pid}/stat`, 'latin1')
    const fields = text.slice(text.lastIndexOf(')') + 2).split(' ')
    return fields[0] === 'Z' ? undefined : fields[START_TIME_FIELD]
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw error
  }
}
