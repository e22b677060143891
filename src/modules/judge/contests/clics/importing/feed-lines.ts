import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { Refusal } from '../../../../../contracts/errors.ts'

const MAX_TEXT_BYTES = 1024 ** 3
const MAX_LINE_LENGTH = 8 * 1024 ** 2

export interface FeedLine {
  /** From 1. */
  number: number
  text: string
  /** No line break follows it. */
  isLast: boolean
}

export function badFeed(line: number | undefined, message: string): Refusal {
  return new Refusal('event_feed_invalid', line === undefined ? message : `Line ${line}: ${message}`)
}

async function openUnpacked(path: string): Promise<Readable> {
  const file = await open(path)
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close())
  const bytes = createReadStream(path)
  // A failure reaches the reader through the last stream.
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(bytes, createGunzip(), () => {}) : bytes
}

/** Windows PowerShell saves a download as UTF-16. */
function encodingOf([first, second]: Buffer): string {
  return first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8'
}

/** The lines of a text file, gzipped or not, a few at a time. */
export async function* readLines(path: string): AsyncGenerator<FeedLine[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let [count, sizeBytes, rest] = [0, 0, '']
  try {
    for await (const chunk of await openUnpacked(path)) {
      sizeBytes += chunk.length
      if (sizeBytes > MAX_TEXT_BYTES) throw badFeed(count + 1, 'the feed is longer than 1 GiB')
      decoder ??= new TextDecoder(encodingOf(chunk), { fatal: true })
      const texts = decoder.decode(chunk, { stream: true }).split('\n')
      texts[0] = rest + texts[0]
      rest = texts.pop() ?? ''
      yield texts.map((text) => ({ number: ++count, text, isLast: false }))
      if (rest.length > MAX_LINE_LENGTH) throw badFeed(count + 1, 'the line is longer than 8 MiB')
    }
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException
    if (code.startsWith('Z_')) throw badFeed(count + 1, 'the gzip file is cut off or damaged here')
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw badFeed(undefined, `The text from line ${count + 1} on is not UTF-8, which an event feed must be`)
    }
    throw error
  }
  yield [{ number: count + 1, text: rest, isLast: true }]
}
