import type { ByteSource } from '../sandbox/index.ts'

/** Small enough that the work between two reads, each of which yields to the event loop, takes milliseconds. */
const BUFFER_BYTES = 16 * 1024
/** How far a cursor that is not hungry can see, unless its source ends sooner. */
export const LOOKAHEAD_BYTES = 4096
export const END = -1
export const LINE_FEED = 10

/** A place in a stream of bytes, with a window of fixed size around it. */
export interface Cursor {
  source: ByteSource
  buffer: Buffer
  index: number
  length: number
  /** Where in the source the next read starts. */
  position: number
  isDrained: boolean
  line: number
}

export function openCursor(source: ByteSource): Cursor {
  return {
    source,
    buffer: Buffer.allocUnsafe(BUFFER_BYTES),
    index: 0,
    length: 0,
    position: 0,
    isDrained: false,
    line: 1,
  }
}

export function isHungry(cursor: Cursor): boolean {
  return !cursor.isDrained && cursor.length - cursor.index <= LOOKAHEAD_BYTES
}

export async function feed(cursor: Cursor): Promise<void> {
  while (isHungry(cursor)) {
    cursor.buffer.copyWithin(0, cursor.index, cursor.length)
    cursor.length -= cursor.index
    cursor.index = 0
    const count = await cursor.source.read(cursor.buffer.subarray(cursor.length), cursor.position)
    cursor.length += count
    cursor.position += count
    cursor.isDrained = count === 0
  }
}

export function peek(cursor: Cursor, offset = 0): number {
  return cursor.index + offset < cursor.length ? (cursor.buffer[cursor.index + offset] ?? END) : END
}

export function advance(cursor: Cursor): void {
  if (cursor.buffer[cursor.index++] === LINE_FEED) cursor.line++
}

/** Space, tab, line feed, vertical tab, form feed and carriage return; no others. */
export function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= 13)
}

/** The length of the token at the cursor, or of as much of it as `LOOKAHEAD_BYTES` covers. */
export function tokenLength(cursor: Cursor): number {
  let length = 0
  while (length < LOOKAHEAD_BYTES && peek(cursor, length) !== END && !isSpace(peek(cursor, length))) length++
  return length
}
