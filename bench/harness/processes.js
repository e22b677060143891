import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { createInterface } from 'node:readline'

/** Ends a server that a stuck run has left waiting. */
const LIFETIME_MS = 2 * 60 * 60 * 1000
const TICK_MS = 10

const cleanUps = []
let stopping = Promise.resolve()

/** Has `stopAll` run this, before whatever was started earlier is stopped. */
export const onStop = (cleanUp) => void cleanUps.push(cleanUp)

/** Ends every server that was started, and removes its data. */
export function stopAll() {
  stopping = stopping.then(async () => {
    while (cleanUps.length > 0) await Promise.resolve().then(cleanUps.pop()).catch(console.error)
  })
  return stopping
}

export async function tempFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'tokiba-bench-'))
  onStop(() => rm(folder, { recursive: true, force: true }))
  return folder
}

/** The first of these names or paths that is installed. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const path = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find((each) => existsSync(each))
  if (!path) throw new Error(`This benchmark needs ${names[0]} on the PATH`)
  return path
}

/** A loopback port that was free a moment ago. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await new Promise((done) => server.close(done))
  return port
}

/** Empty for a process that has ended, and on a system without /proc. */
function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8')
  } catch {
    return ''
  }
}

/** The fields after the program's name. */
const statOf = (pid) => readProc(pid, 'stat').split(') ').at(-1).split(' ')

/** The processor time that a process has used. NaN on a system without /proc. */
function cpuMsOf(pid) {
  const [userTicks, systemTicks] = statOf(pid).slice(11)
  return (Number(userTicks) + Number(systemTicks)) * TICK_MS
}

/** Of a process with its threads, and of all its descendants. NaN on a system without /proc. */
function residentBytesOf(pid) {
  if (!readProc(pid, 'stat')) return Number.NaN
  const parents = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), Number(statOf(name)[1])])
  const family = [pid]
  for (const member of family) for (const [child, parent] of parents) if (parent === member) family.push(child)
  const kilobytesOf = (member) => Number(/^VmRSS:\s*(\d+)/m.exec(readProc(member, 'status'))?.[1] ?? 0)
  return family.reduce((sum, member) => sum + kilobytesOf(member) * 1024, 0)
}

/**
 * Runs a program, and resolves once a line of its output matches `ready`, whose first group may be a port. `readyMs` is
 * the time from the spawn to that line. Further options are those of `spawn`.
 */
export function startProcess(program, args, { env = {}, input = '', ready, stopSignal = 'SIGTERM', ...more }) {
  const spawnedAt = performance.now()
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, timeout: LIFETIME_MS, ...more })
  const ended = once(child, 'close')
  function stop(signal = stopSignal) {
    child.kill(signal)
    return ended
  }
  onStop(stop)
  let output = ''
  const remember = (text) => (output = (output + text).slice(-4000))
  // A program that ends without reading its input is reported below.
  child.stdin.on('error', () => {}).end(input)
  return new Promise((done, fail) => {
    const streams = [child.stdout, child.stderr]
    const readers = streams.map((stream) => createInterface(stream).on('line', watch))
    let isReady = false
    function watch(line) {
      remember(`${line}\n`)
      const match = !isReady && ready.exec(line)
      if (!match) return
      isReady = true
      for (const reader of readers) reader.close()
      child.stderr.on('data', remember)
      for (const stream of streams) stream.resume()
      done({
        port: Number(match[1]),
        readyMs: performance.now() - spawnedAt,
        stop,
        cpuMs: () => cpuMsOf(child.pid),
        residentBytes: () => residentBytesOf(child.pid),
      })
    }
    ended.then(([code, signal]) => {
      if (!isReady) fail(new Error(`${program} did not start:\n${output}`))
      else if (!child.killed) console.error(`${program} ended (${signal ?? code}):\n${output}`)
    }, fail)
  })
}

/** With `profile`, a folder, it writes its CPU profile there when it ends. */
export function startNode(args, { profile, ...options }) {
  const flags = profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}`] : []
  return startProcess(process.execPath, [...flags, ...args], options)
}
