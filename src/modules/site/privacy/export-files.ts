import { Readable } from 'node:stream'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { type Page, toTime } from '../../../contracts/common.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'

/** Times are stored as numbers, and read by people. */
function toJson(value: unknown): string {
  return JSON.stringify(
    value,
    (key, each) => (key.endsWith('_at') && typeof each === 'number' ? toTime(each) : each),
    2,
  )
}

export function jsonFile(path: string, read: () => Promise<unknown>): ZipEntry {
  return { path, open: async () => `${toJson(await read())}\n` }
}

/** A JSON array, of which one slice is in memory at a time. */
export function listFile<Row>(
  path: string,
  slices: () => AsyncIterable<Row[]>,
  present: (rows: Row[]) => unknown[] | Promise<unknown[]> = (rows) => rows,
): ZipEntry {
  async function* text(): AsyncGenerator<string> {
    let separator = '\n'
    yield '['
    for await (const rows of slices()) {
      const items = await present(rows)
      if (items.length === 0) continue
      yield separator + items.map(toJson).join(',\n')
      separator = ',\n'
    }
    yield '\n]\n'
  }
  return { path, open: async () => Readable.from(text(), { objectMode: false }) }
}

/** Every page of a list of the API, so that its rules of visibility hold in the export too. */
export async function* walkPages<Item>(
  read: (query: { cursor?: string; limit: number }) => Promise<Page<Item>>,
  limit = 100,
): AsyncGenerator<Item[]> {
  for (let page = await read({ limit }); ; page = await read({ cursor: page.next_cursor, limit })) {
    yield page.items
    if (page.next_cursor === null) return
    await yieldToOthers()
  }
}
