import { assert } from './assert.ts'
import { Buffer, TextDecoder, TextEncoder } from './buffer.ts'
import { console, format, inspect } from './console.ts'
import { EventEmitter, once } from './events.ts'
import { fs, fsPromises } from './fs.ts'
import { errorWithCode } from './host.ts'
import { timerFunctions } from './loop.ts'
import { performance, process } from './process.ts'
import { readline, readlinePromises } from './readline.ts'
import type { ReadStream } from './streams.ts'

async function buffer(stream: ReadStream): Promise<Buffer> {
  const chunks: Buffer[] = []
  for await (const chunk of stream) chunks.push(Buffer.from(chunk))
  return Buffer.concat(chunks)
}

const MODULES = new Map<string, object>(
  Object.entries({
    assert,
    buffer: { Buffer },
    console,
    events: Object.assign(EventEmitter, { EventEmitter, once }),
    fs,
    'fs/promises': fsPromises,
    module: { createRequire: () => require },
    os: { EOL: '\n' },
    perf_hooks: { performance },
    process,
    readline,
    'readline/promises': readlinePromises,
    'stream/consumers': { buffer, text: async (stream: ReadStream) => String(await buffer(stream)) },
    timers: timerFunctions,
    'timers/promises': {
      setTimeout: (ms: number, value: unknown) =>
        new Promise((resolve) => timerFunctions.setTimeout(resolve, ms, value)),
    },
    util: { format, inspect, TextDecoder, TextEncoder },
  }),
)

export function require(name: string): object {
  const found = MODULES.get(String(name).replace(/^node:/, ''))
  if (found) return found
  const offered = [...MODULES.keys()].join(', ')
  throw errorWithCode(
    'MODULE_NOT_FOUND',
    `Cannot find module '${name}'. This judge's portable back end has only: ${offered}`,
  )
}

/** The source of a module that exports what `require` gives. */
export function moduleSource(name: string): string {
  const load = `const module = globalThis[Symbol.for('require')](${JSON.stringify(name)}); export default module;`
  const names = Object.keys(require(name))
  return `${load} export const { ${names.join(', ')} } = module`
}
