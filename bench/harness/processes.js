import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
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
const TICK_MS = 10

const cleanUps = []
let stopping = Promise.resolve()

/** Ends every server that was started, and removes its data. */
export function stopAll() {
  stopping = stopping.then(async () => {
    while (cleanUps.length > 0) await cleanUps.pop()()
  })
  return stopping
}

/** The processor time that a process has used. NaN on a system without /proc. */
function cpuMsOf(pid) {
  if (!existsSync(`/proc/${pid}/stat`)) return Number.NaN
  const [userTicks, systemTicks] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11)
  return (Number(userTicks) + Number(systemTicks)) * TICK_MS
}

/** Runs Node, and resolves once a line of the output matches `ready`, whose first group is a port. */
export function startNode(args, { env = {}, input = '', ready, profile }) {
  const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`] : []
  const options = { env: { PATH: process.env.PATH, ...env }, timeout: LIFETIME_MS }
  const child = spawn(process.execPath, [...flags, ...args], options)
  const ended = once(child, 'close')
  function stop() {
    child.kill()
    return ended
  }
  cleanUps.push(stop)
  let errors = ''
  child.stderr.on('data', (text) => (errors = (errors + text).slice(-4000)))
  child.stdin.end(input)
  return new Promise((resolve, reject) => {
    const lines = createInterface(child.stdout).on('line', (line) => {
      const match = ready.exec(line)
      if (!match) return
      lines.close()
      child.once(
        'close',
        (code, signal) => child.killed || console.error(`A server ended (${signal ?? code}): ${errors}`),
      )
      child.stdout.resume()
      resolve({ port: Number(match[1]), stop, cpuMs: () => cpuMsOf(child.pid) })
    })
    ended.then(() => reject(new Error(`${args.join(' ')} ended: ${errors}`)), reject)
  })
}

export async function tempFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'tokiba-bench-'))
  cleanUps.push(() => rm(folder, { recursive: true, force: true }))
  return folder
}

/** The real `tokiba serve`, with default settings but these. */
export function serve(settings, profile) {
  const env = { TOKIBA_PORT: '0', ...settings }
  return startNode([BIN, 'serve'], { env, profile, ready: /"port":(\d+).*Tokiba is ready/ })
}

/** A server on new data. `api` calls it as an admin, whose id `beforeStart` is given along with the data folder. */
export async function startTokiba(settings, { profile, beforeStart }) {
  const dataDir = await tempFolder()
  const env = { TOKIBA_DATA_DIR: dataDir, ...settings }
  const create = [BIN, 'user', 'create', 'bench', '--role', 'admin', '--api-key', '--json']
  const { id, api_key } = JSON.parse((await promisify(execFile)(process.execPath, create, { env })).stdout)
  await beforeStart?.({ userId: id, dataDir })
  const { port } = await serve(env, profile)

  async function api(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, {
      method,
      headers: { 'x-api-key': api_key, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_LIMIT_MS),
    })
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`)
    return response.json()
  }

  return { port, api }
}
