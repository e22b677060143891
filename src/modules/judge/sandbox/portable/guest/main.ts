import { Buffer, TextDecoder, TextEncoder } from './buffer.ts'
import { console, inspect } from './console.ts'
import { write } from './files.ts'
import { host } from './host.ts'
import { runNext, timerFunctions } from './loop.ts'
import { require } from './modules.ts'
import { exit, performance, process } from './process.ts'

export { runTicks } from './loop.ts'
export { moduleSource } from './modules.ts'

const module = { exports: {} }
const rejections = new Map<unknown, unknown>()

Object.assign(globalThis, {
  ...{ console, process, performance, Buffer, TextDecoder, TextEncoder, module, structuredClone },
  ...timerFunctions,
  global: globalThis,
  exports: module.exports,
  require: Object.assign(require, { main: module }),
  [Symbol.for('require')]: require,
  __filename: 'main.js',
  __dirname: '.',
  queueMicrotask: (callback: () => void) => void Promise.resolve().then(callback),
})

function structuredClone(value: unknown, copies = new Map<unknown, unknown>()): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (copies.has(value)) return copies.get(value)
  if (value instanceof Date || ArrayBuffer.isView(value)) return Reflect.construct(value.constructor, [value])
  const clone = (part: unknown): unknown => structuredClone(part, copies)
  const copy =
    value instanceof Map
      ? new Map()
      : value instanceof Set
        ? new Set()
        : Array.isArray(value)
          ? new Array(value.length)
          : {}
  copies.set(value, copy)
  if (copy instanceof Map) for (const [key, item] of value as typeof copy) copy.set(clone(key), clone(item))
  else if (copy instanceof Set) for (const item of value as typeof copy) copy.add(clone(item))
  else for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, clone(item))
  return copy
}

export function crash(error: unknown): void {
  if (process.emit('uncaughtException', error)) return
  write(2, `${error instanceof Error ? '' : 'Uncaught '}${host('locate', inspect(error))}\n`)
  exit(1)
}

export function noteRejection(promise: unknown, reason: unknown): void {
  rejections.set(promise, reason)
}

export function forgive(promise: unknown): void {
  rejections.delete(promise)
}

/** One turn of the event loop, once no promise has work left. */
export function turn(): void {
  for (const [promise, reason] of rejections) {
    rejections.delete(promise)
    if (!process.emit('unhandledRejection', reason, promise)) crash(reason)
  }
  if (!runNext()) exit()
}
