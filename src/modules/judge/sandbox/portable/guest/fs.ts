import { Buffer } from './buffer.ts'
import { fileOf, findFile, open, readBytes, write } from './files.ts'
import { host } from './host.ts'
import { setImmediate } from './loop.ts'
import { ReadStream, WriteStream } from './streams.ts'

type Options = BufferEncoding | { encoding?: BufferEncoding; flag?: string; fd?: number } | null | undefined
type Span = { offset?: number; length?: number; position?: number | null }

function optionsOf(options: Options): Exclude<Options, string | null | undefined> {
  return typeof options === 'string' ? { encoding: options } : (options ?? {})
}

function readFileSync(target: unknown, options?: Options): string | Buffer {
  const bytes = readBytes(fileOf(target))
  const { encoding } = optionsOf(options)
  return encoding ? bytes.toString(encoding) : bytes
}

function writeFileSync(target: unknown, data: string | Uint8Array, options?: Options): void {
  write(fileOf(target, optionsOf(options).flag ?? 'w').index, data)
}

function appendFileSync(target: unknown, data: string | Uint8Array): void {
  writeFileSync(target, data, { flag: 'a' })
}

function readSync(
  fd: number,
  target: Uint8Array,
  start?: number | Span,
  count?: number,
  place?: number | null,
): number {
  const span: Span = typeof start === 'object' && start ? start : { offset: start, length: count, position: place }
  const offset = span.offset ?? 0
  const file = fileOf(fd)
  const isPlaced = typeof span.position === 'number' && span.position >= 0
  const from = isPlaced ? { ...file, position: span.position ?? 0 } : file
  return readBytes(from, span.length ?? target.length - offset).copy(target, offset)
}

function writeSync(fd: number, data: string | Uint8Array, offset = 0, length?: number): number {
  const part =
    data instanceof Uint8Array ? data.subarray(offset, length === undefined ? length : offset + length) : data
  write(fileOf(fd).index, part)
  return typeof part === 'string' && /[^\0-\x7f]/.test(part) ? Buffer.byteLength(part) : part.length
}

function statSync(target: unknown): object {
  return { size: host('size', fileOf(target).index), isFile: () => true, isDirectory: () => false }
}

function withCallback(work: (...args: never[]) => unknown): (...args: unknown[]) => void {
  return (...args) => {
    const callback = args.pop() as (error: unknown, result?: unknown) => void
    let outcome: Parameters<typeof callback>
    try {
      outcome = [null, work(...(args as never[]))]
    } catch (error) {
      outcome = [error]
    }
    setImmediate(() => callback(...outcome))
  }
}

export const fsPromises = {
  readFile: async (...args: Parameters<typeof readFileSync>) => readFileSync(...args),
  writeFile: async (...args: Parameters<typeof writeFileSync>) => writeFileSync(...args),
  appendFile: async (...args: Parameters<typeof appendFileSync>) => appendFileSync(...args),
}

export const fs = {
  ...{ readFileSync, writeFileSync, appendFileSync, readSync, writeSync, statSync },
  fstatSync: statSync,
  openSync: open,
  closeSync: (fd: number) => void fileOf(fd),
  existsSync: (path: unknown) => findFile(path) >= 0,
  readFile: withCallback(readFileSync),
  writeFile: withCallback(writeFileSync),
  read: withCallback(readSync),
  write: withCallback(writeSync),
  createReadStream: (path: unknown, options?: Options) =>
    new ReadStream(optionsOf(options).fd ?? open(path), optionsOf(options).encoding),
  createWriteStream: (path: unknown, options?: Options) => new WriteStream(optionsOf(options).fd ?? open(path, 'w')),
  promises: fsPromises,
}
