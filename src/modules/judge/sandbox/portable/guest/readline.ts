import { EventEmitter, iterate } from './events.ts'
import { errorWithCode } from './host.ts'
import type { ReadStream, WriteStream } from './streams.ts'

interface Options {
  input: ReadStream
  output?: WriteStream | undefined
  prompt?: string
}

/** As Node's on a file: the lines of a chunk all come at once, whether or not anyone is ready for them. */
class Interface extends EventEmitter {
  input: ReadStream
  output: WriteStream | undefined
  closed = false
  #prompt: string
  #answer: ((line: string) => void) | undefined
  #lines: AsyncIterableIterator<string> | undefined

  constructor(first: Options | ReadStream, second?: WriteStream) {
    super()
    const { input, output, prompt = '> ' }: Options = 'input' in first ? first : { input: first, output: second }
    this.input = input
    this.output = output
    this.#prompt = prompt
    input.on('data', (chunk) => this.#receive(String(chunk))).resume()
    input.on('end', () => this.close())
  }

  question(query: string, ...rest: unknown[]): unknown {
    if (this.closed) throw errorWithCode('ERR_USE_AFTER_CLOSE', 'readline was closed')
    this.output?.write(query)
    this.#answer ??= rest.at(-1) as (line: string) => void
    return undefined
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt
  }

  prompt(): void {
    this.output?.write(this.#prompt)
  }

  pause(): this {
    this.input.pause()
    return this
  }

  resume(): this {
    this.input.resume()
    return this
  }

  close(): void {
    if (this.closed) return
    this.closed = true
    this.pause().emit('close')
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string> {
    this.#lines ??= iterate(this, 'line', 'close', this.closed)
    return this.#lines
  }

  #receive(text: string): void {
    const lines = text.includes('\r') ? text.split(/\r\n|\n|\r/) : text.split('\n')
    if (lines.at(-1) === '') lines.pop()
    for (const line of lines) {
      const answer = this.#answer
      this.#answer = undefined
      if (answer) answer(line)
      else this.emit('line', line)
    }
  }
}

class PromisesInterface extends Interface {
  override question(query: string): Promise<string> {
    return new Promise((resolve) => super.question(query, resolve))
  }
}

function moduleOf(Kind: typeof Interface): object {
  return { Interface: Kind, createInterface: (...args: ConstructorParameters<typeof Interface>) => new Kind(...args) }
}

export const readlinePromises = moduleOf(PromisesInterface)
export const readline = { ...moduleOf(Interface), promises: readlinePromises }
