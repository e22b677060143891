import { SIGNALS, type Signal, SOURCES, type Source } from '../../../contracts/feed/timeline.ts'
import { ID_LENGTH } from '../../../platform/ids.ts'
import type { PostRef } from '../posts/post-ref.ts'

/** A post in a scroll, and why it is there. */
export interface Entry extends PostRef {
  source: Source
  signals: Signal[]
}

/** Reads entries one at a time, so a page decodes only its own. */
export interface Entries {
  length: number
  at(index: number): Entry
}

// Three digits of an id make one UTF-16 unit, always below the surrogates. An entry is its id, its author's number
// and its reason. The first unit is the number of entries, and the authors' ids follow the last entry.
const ID_UNITS = Math.ceil(ID_LENGTH / 3)
const ENTRY_UNITS = ID_UNITS + 2

function writeId(units: Uint16Array, start: number, id: string): void {
  for (let unit = 0; unit < ID_UNITS; unit++) {
    let value = 0
    for (let at = 3 * unit; at < 3 * unit + 3; at++) {
      const code = at < ID_LENGTH ? id.charCodeAt(at) : 48
      value = 36 * value + code - (code < 97 ? 48 : 87)
    }
    units[start + unit] = value
  }
}

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz'

function readId(text: string, start: number): string {
  let id = ''
  for (let unit = 0; unit < ID_UNITS; unit++) {
    const value = text.charCodeAt(start + unit)
    id += DIGITS.charAt(value / 1296) + DIGITS.charAt((value / 36) % 36) + DIGITS.charAt(value % 36)
  }
  return id.slice(0, ID_LENGTH)
}

export function packEntries(entries: Entry[]): string {
  const units = new Uint16Array(1 + entries.length * (ENTRY_UNITS + ID_UNITS))
  const authors = new Map<string, number>()
  const authorsStart = 1 + entries.length * ENTRY_UNITS
  units[0] = entries.length
  entries.forEach(({ id, author_id, source, signals }, index) => {
    let author = authors.get(author_id)
    if (author === undefined) {
      author = authors.size
      authors.set(author_id, author)
      writeId(units, authorsStart + author * ID_UNITS, author_id)
    }
    let reason = SOURCES.indexOf(source) << SIGNALS.length
    for (const signal of signals) reason |= 1 << SIGNALS.indexOf(signal)
    const start = 1 + index * ENTRY_UNITS
    writeId(units, start, id)
    units[start + ID_UNITS] = author
    units[start + ID_UNITS + 1] = reason
  })
  return Buffer.from(units.buffer, 0, 2 * (authorsStart + authors.size * ID_UNITS)).toString('utf16le')
}

export function unpackEntries(text: string): Entries {
  const length = text.charCodeAt(0)
  return {
    length,
    at(index) {
      const start = 1 + index * ENTRY_UNITS
      const reason = text.charCodeAt(start + ID_UNITS + 1)
      return {
        id: readId(text, start),
        author_id: readId(text, 1 + length * ENTRY_UNITS + text.charCodeAt(start + ID_UNITS) * ID_UNITS),
        source: SOURCES[reason >> SIGNALS.length] as Source,
        signals: SIGNALS.filter((_, bit) => reason & (1 << bit)),
      }
    },
  }
}
