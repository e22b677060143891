import type { Buffer } from './buffer.ts'
import { EventEmitter, iterate, type Listener } from './events.ts'
import { fileOf, readBytes, readChunk, write } from './files.ts'
import { nextTick, setImmediate } from './loop.ts'

export class ReadStream extends EventEmitter {
  fd: number
  readableEnded = false
  #encoding: BufferEncoding | undefined
  #isPaused = false
  #isStarted = false
  #isScheduled = false

  constructor(fd: number, encoding?: BufferEncoding) {
    super()
    this.fd = fd
    this.#encoding = encoding
  }

  override on(name: string, listener: Listener, isOnce?: boolean): this {
    super.on(name, listener, isOnce)
    return (name === 'data' || name === 'readable') && !this.#isPaused ? this.resume() : this
  }

  setEncoding(encoding: BufferEncoding = 'utf8'): this {
    this.#encoding = encoding
    return this
  }

  resume(): this {
    this.#isPaused = false
    this.#isStarted = true
    this.#schedule()
    return this
  }

  pause(): this {
    this.#isPaused = true
    return this
  }

  destroy(): this {
    return this.pause()
  }

  read(length?: number): string | Buffer | null {
    const chunk = this.#decoded(readBytes(fileOf(this.fd), length))
    this.#schedule()
    return chunk
  }

  pipe(target: WriteStream): WriteStream {
    this.on('data', (chunk) => target.write(chunk))
    return target
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string | Buffer> {
    return iterate(this.resume(), 'data', 'end', this.readableEnded)
  }

  #decoded(bytes: Buffer): string | Buffer | null {
    if (bytes.length === 0) return null
    return this.#encoding ? bytes.toString(this.#encoding) : bytes
  }

  #schedule(): void {
    if (this.#isScheduled || this.readableEnded || !this.#isStarted) return
    this.#isScheduled = true
    setImmediate(() => {
      this.#isScheduled = false
      if (!this.#isPaused) this.#flow()
    })
  }

  #flow(): void {
    const file = fileOf(this.fd)
    if (readBytes({ ...file }, 1).length === 0) {
      this.readableEnded = true
      for (const name of ['readable', 'end', 'close']) this.emit(name)
    } else if (!this.emit('readable')) {
      this.emit('data', this.#decoded(readChunk(file)))
      this.#schedule()
    }
  }
}

export class WriteStream extends EventEmitter {
  fd: number

  constructor(fd: number) {
    super()
    this.fd = fd
  }

  write(data: string | Uint8Array, ...rest: unknown[]): boolean {
    write(fileOf(this.fd).index, data)
    const callback = rest.at(-1)
    if (typeof callback === 'function') nextTick(callback as Listener)
    return true
  }

  end(...args: unknown[]): this {
    const [data] = args
    if (typeof data === 'string' || data instanceof Uint8Array) this.write(data)
    this.write('', args.at(-1))
    nextTick(() => ['finish', 'close'].map((name) => this.emit(name)))
    return this
  }

  cork(): void {}

  uncork(): void {}
}
