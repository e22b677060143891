import { EventEmitter } from './events.ts'
import { flush } from './files.ts'
import { host } from './host.ts'
import { nextTick } from './loop.ts'
import { ReadStream, WriteStream } from './streams.ts'

const startedAt = host('now')
let isExiting = false

export const performance = { now: (): number => host('now') - startedAt }

function hrtime([seconds, nanoseconds] = [0, 0]): [number, number] {
  const elapsedNs = Math.round(performance.now() * 1e6) - seconds * 1e9 - nanoseconds
  return [Math.floor(elapsedNs / 1e9), elapsedNs % 1e9]
}

const stdin = new ReadStream(0)

export const process = Object.assign(new EventEmitter(), {
  stdin,
  openStdin: () => stdin.resume(),
  stdout: new WriteStream(1),
  stderr: new WriteStream(2),
  argv: ['node', 'main.js'],
  execArgv: [],
  env: {},
  // Solutions choose by it between a file of their own and /dev/stdin.
  platform: 'linux',
  exitCode: undefined as number | undefined,
  nextTick,
  hrtime: Object.assign(hrtime, { bigint: () => BigInt(Math.round(performance.now() * 1e6)) }),
  uptime: () => performance.now() / 1000,
  cwd: () => '.',
  exit,
})

export function exit(code?: number): never {
  process.exitCode = code ?? process.exitCode
  if (!isExiting) {
    isExiting = true
    process.emit('exit', process.exitCode ?? 0)
  }
  flush()
  return host('exit', Number(process.exitCode) || 0)
}
