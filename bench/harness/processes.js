import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const BIN = fileURLToPath(new URL('../../bin/tokiba.js', import.meta.url))
/** Ends a server that a stuck run has left waiting. */
const LIFETIME_MS = 2 * 60 * 60 * 1000
const REQUEST_LIMIT_MS = 60_000

const cleanUps = []

/** Ends every server that was started, and removes its data. */
export async function stopAll() {
  while (cleanUps.length > 0) await cleanUps.pop()()
}

/** Runs Node, and resolves to the first group of `ready` once a line of the output matches it. */
export function startNode(args, { env = {}, input = '', ready }) {
  const child = spawn(process.execPath, args, { env: { PATH: process.env.PATH, ...env }, timeout: LIFETIME_MS })
  const ended = once(child, 'close')
  cleanUps.push(() => {
    child.kill()
    return ended
  })
  let errors = ''
  child.stderr.on('data', (text) => (errors = (errors + text).slice(-4000)))
  child.stdin.end(input)
  return new Promise((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const match = ready.exec(line)
      if (match) resolve(match[1])
    })
    ended.then(() => reject(new Error(`${args.join(' ')} ended: ${errors}`)), reject)
  })
}

/**
 * The real `tokiba serve` on new data, with default settings but these. `api` calls it as an admin, whose id
 * `beforeStart` is given along with the data folder.
 */
export async function startTokiba(settings, { profile, beforeStart }) {
  const dataDir = await mkdtemp(join(tmpdir(), 'tokiba-bench-'))
  cleanUps.push(() => rm(dataDir, { recursive: true, force: true }))
  const env = { TOKIBA_DATA_DIR: dataDir, TOKIBA_PORT: '0', ...settings }
  const create = [BIN, 'user', 'create', 'bench', '--role', 'admin', '--api-key', '--json']
  const { id, api_key } = JSON.parse((await promisify(execFile)(process.execPath, create, { env })).stdout)
  await beforeStart?.({ userId: id, dataDir })
  const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`] : []
  const url = await startNode([...flags, BIN, 'serve'], { env, ready: /"url":"([^"]+)".*Tokiba is ready/ })

  async function api(method, path, body) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { 'x-api-key': api_key, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_LIMIT_MS),
    })
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`)
    return response.json()
  }

  return { port: Number(new URL(url).port), api }
}
