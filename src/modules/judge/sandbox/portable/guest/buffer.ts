import { host } from './host.ts'

/** Below this, a loop costs less than a call of the host. */
const SHORT_BYTES = 64
/** Text is copied several times on its way from the host, and all of that counts as the program's memory. */
const PIECE_BYTES = 64 * 1024

export function copyOf(bytes: Uint8Array): ArrayBuffer {
  return bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length) as ArrayBuffer
}

// @ts-expect-error Its `from` differs from a typed array's, as Node's does.
export class Buffer extends Uint8Array {
  static override from(source: string | ArrayBuffer | ArrayLike<number>, encoding: BufferEncoding = 'utf8'): Buffer {
    return new Buffer((typeof source === 'string' ? host('encode', source, encoding) : source) as ArrayBuffer)
  }

  static alloc(size: number, fill: number | string = 0): Buffer {
    const buffer = new Buffer(size)
    return fill ? buffer.fill(fill) : buffer
  }

  static allocUnsafe = Buffer.alloc

  static isBuffer(value: unknown): boolean {
    return value instanceof Buffer
  }

  static byteLength(source: string, encoding?: BufferEncoding): number {
    return Buffer.from(source, encoding).length
  }

  static concat(parts: Uint8Array[], size = parts.reduce((sum, part) => sum + part.length, 0)): Buffer {
    const whole = new Buffer(size)
    let offset = 0
    for (const part of parts) offset += Buffer.prototype.copy.call(part, whole, offset)
    return whole
  }

  copy(target: Uint8Array, offset = 0, start = 0, end = this.length): number {
    const part = this.subarray(start, Math.min(end, start + target.length - offset))
    target.set(part, offset)
    return part.length
  }

  write(text: string, ...rest: (number | BufferEncoding)[]): number {
    const [offset = 0, length = this.length] = rest.filter((each) => typeof each === 'number')
    const bytes = Buffer.from(
      text,
      rest.find((each) => typeof each === 'string'),
    )
    return bytes.copy(this, offset, 0, length)
  }

  override fill(value: number | string, start = 0, end = this.length): this {
    if (typeof value !== 'string') return super.fill(value, start, end)
    const pattern = Buffer.from(value || '\0')
    if (pattern.length === 1) return super.fill(pattern[0] ?? 0, start, end)
    const part = this.subarray(start, end)
    for (let offset = 0; offset < part.length; ) offset += pattern.copy(part, offset)
    return this
  }

  equals(other: Uint8Array): boolean {
    return this.length === other.length && this.every((byte, index) => byte === other[index])
  }

  override indexOf(wanted: number | string, from?: number): number {
    if (typeof wanted === 'number') return super.indexOf(wanted, from)
    const bytes = Buffer.from(wanted)
    let index = super.indexOf(bytes[0] ?? -1, from)
    while (index >= 0 && !bytes.equals(this.subarray(index, index + bytes.length))) {
      index = super.indexOf(bytes[0] ?? -1, index + 1)
    }
    return index
  }

  override lastIndexOf(wanted: number | string, from = this.length): number {
    if (typeof wanted === 'number') return super.lastIndexOf(wanted, from)
    return this.toString('latin1').lastIndexOf(
      Buffer.from(wanted).toString('latin1'),
      from < 0 ? this.length + from : from,
    )
  }

  override includes(wanted: number | string, from?: number): boolean {
    return this.indexOf(wanted, from) >= 0
  }

  override slice(start?: number, end?: number): Uint8Array<ArrayBuffer> {
    return this.subarray(start, end)
  }

  override toString(encoding: BufferEncoding = 'utf8', start = 0, end = this.length): string {
    const bytes = this.subarray(start, end)
    if (!/^(utf-?8|ascii|latin1)$/i.test(encoding)) return host('decode', copyOf(bytes), encoding)
    if (bytes.length < SHORT_BYTES && bytes.every((byte) => byte < 128)) return String.fromCharCode(...bytes)
    const pieces: string[] = []
    for (let from = 0, to = 0; from < bytes.length; from = to) {
      to = from + PIECE_BYTES
      while (isContinuation(bytes[to])) to++
      pieces.push(host('decode', copyOf(bytes.subarray(from, to)), encoding))
    }
    return pieces.join('')
  }
}

function isContinuation(byte = 0): boolean {
  return byte >> 6 === 2
}

export class TextDecoder {
  decode(bytes: ArrayBuffer | Uint8Array = new Uint8Array()): string {
    return Buffer.from(bytes).toString()
  }
}

export class TextEncoder {
  encode(text = ''): Uint8Array {
    return new Uint8Array(host('encode', text, 'utf8'))
  }
}
