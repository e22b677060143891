import { createReadStream } from 'node:fs'
import { utf16ByMark } from '../../../../contracts/decode-text.ts'
import { entriesInLine } from './entries.ts'

const MAX_ENTRIES = 2_000_000
const MAX_LINE_LENGTH = 64 * 1024
/** What is parsed in one turn of the event loop. */
const CHUNK_BYTES = 16 * 1024
/** One large set would hold the event loop each time it grows. */
const BUCKETS = 128

export interface List {
  has(entry: string): boolean
  entries: number
  skippedLines: number
}

async function* linesOf(path: string): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let unfinished = ''
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    decoder ??= new TextDecoder(utf16ByMark(chunk) ?? 'utf-8')
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(/[\r\n]/)
    unfinished = lines.pop() ?? ''
    if (unfinished.length > MAX_LINE_LENGTH) throw new Error(`A line is longer than ${MAX_LINE_LENGTH} characters`)
    yield lines
  }
  yield [unfinished]
}

/** Throws for a file that is no list, such as an error page that a download saved in its place. */
export async function readList(path: string): Promise<List> {
  const buckets: Set<string>[] = []
  const bucketOf = (entry: string): number => (entry.length * 31 + entry.charCodeAt(entry.length >> 2)) % BUCKETS
  const list: List = { has: (entry) => buckets[bucketOf(entry)]?.has(entry) ?? false, entries: 0, skippedLines: 0 }
  for await (const lines of linesOf(path)) {
    for (const entries of lines.map(entriesInLine)) {
      if (!entries) list.skippedLines++
      for (const entry of entries ?? []) {
        if (list.has(entry)) continue
        const index = bucketOf(entry)
        buckets[index] = (buckets[index] ?? new Set()).add(entry)
        list.entries++
      }
    }
    if (list.entries > MAX_ENTRIES) throw new Error(`It has more than ${MAX_ENTRIES} entries`)
  }
  if (list.entries === 0 && list.skippedLines > 0) throw new Error('None of its lines names a host or a URL')
  return list
}
