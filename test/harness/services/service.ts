import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

const START_LIMIT_MS = 90_000
const PORT_TRIES = 5

/** A port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await new Promise((resolve) => server.close(resolve))
  return port
}

export const serviceFolder = (name) => mkdtempSync(join(tmpdir(), `tokiba-test-${name}-`))

function parentOf(pid) {
  try {
    return Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ')[1])
  } catch {
    return undefined
  }
}

function signal(pid, name) {
  try {
    process.kill(pid, name)
  } catch (error) {
    if (error.code !== 'ESRCH') throw error
  }
}

/** Stops a process and then its children, which PostgreSQL puts in groups of their own. Returns all their ids. */
function stopFamily(pid) {
  signal(pid, 'SIGSTOP')
  const children = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && parentOf(name) === pid)
  return [pid, ...children.flatMap((child) => stopFamily(Number(child)))]
}

/** Starts a program and waits until its output matches `ready`, or until `ready()` resolves to true. */
async function launch({ program, args, options, ready, stopSignal = 'SIGKILL' }) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-20_000)))
  let hasEnded = false
  let frozen = []
  function freeze() {
    if (!hasEnded) frozen = stopFamily(child.pid)
  }
  function release(name) {
    for (const pid of frozen.splice(0)) signal(pid, name)
  }
  function kill() {
    release('SIGCONT')
    child.kill(stopSignal)
  }
  process.once('exit', kill)
  const ended = once(child, 'close')
    .catch((error) => (output += error.message))
    .then(() => {
      hasEnded = true
      process.off('exit', kill)
    })
  function end() {
    kill()
    return ended
  }
  const isReady = typeof ready === 'function' ? () => ready().catch(() => false) : () => ready.test(output)
  for (const deadline = Date.now() + START_LIMIT_MS; !(await isReady()); await sleep(25)) {
    if (!hasEnded && Date.now() < deadline) continue
    await end()
    throw new Error(`${program} did not start:\n${output}`)
  }
  function crash() {
    freeze()
    release('SIGKILL')
    return ended
  }
  return { end, crash, freeze, thaw: () => release('SIGCONT') }
}

/**
 * Runs a server program on loopback. `describe(port)` says how: `{program, args, options, ready, stopSignal}`.
 * `halt` ends it and `resume` starts it again on the same port and data. `stop` ends it and removes `folder`.
 * `kill` ends it and its children with no warning. `freeze` leaves them silent, their connections open, until `thaw`.
 */
export async function startService(folder, describe) {
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  for (let attempt = 1; ; attempt++) {
    const port = await freePort()
    const how = await describe(port)
    try {
      let running = await launch(how)
      return {
        port,
        halt: () => running.end(),
        kill: () => running.crash(),
        freeze: () => running.freeze(),
        thaw: () => running.thaw(),
        async resume() {
          running = await launch(how)
        },
        stop: () => running.end().then(remove),
      }
    } catch (error) {
      // Another test may take the port between its choice and its use.
      if (attempt < PORT_TRIES && /address already in use/i.test(error.message)) continue
      remove()
      throw error
    }
  }
}
