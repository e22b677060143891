import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { readSettings } from '../../src/platform/config/settings.ts'
import { packagePath } from '../../src/platform/package.ts'
import { createLogger } from '../../src/platform/telemetry/logger.ts'

export const NEVER = new AbortController().signal

export const killAtRename = (at) => ({
  NODE_OPTIONS: `--import=${pathToFileURL(packagePath('test/harness/kill-at-rename.js'))}`,
  KILL_AT: String(at),
})

/** The SHA-256 of every file in a folder but the locks, by its path. */
export const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => !path.endsWith('.lock') && !path.startsWith('cache') && statSync(join(folder, path)).isFile())
      .map((path) => [
        path,
        createHash('sha256')
          .update(readFileSync(join(folder, path)))
          .digest('hex'),
      ]),
  )

/** For restoring in this process. */
export async function restoreOptions(env) {
  const settings = readSettings(env)
  return { settings, clock: { now: Date.now }, log: await createLogger(settings, { write() {} }) }
}

/** The status and the SHA-256 of a file that a server gives. */
export async function download(server, person, url) {
  const reply = await fetch(new URL(new URL(url, server.url).pathname, server.url), { headers: person.headers })
  return [
    reply.status,
    createHash('sha256')
      .update(Buffer.from(await reply.arrayBuffer()))
      .digest('hex'),
  ]
}
