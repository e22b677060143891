import { decodeText } from '../../../src/contracts/decode-text.ts'

/** UTF-16 takes two bytes for one of UTF-8, CRLF two for one, and a BOM comes on top. */
const SHRINKS_AT_MOST = 5
const DOS_END_MARK = 0x1a
/** Control characters, but for white space and escape. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const BINARY = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/

export type TextFile = { text: string } | { refusal: 'tooLarge' | 'binary' | 'unreadable' }

/** `maxBytes` is of UTF-8, as the server counts. A file that cannot fit is not read at all. */
export async function readTextFile(file: Blob, maxBytes: number): Promise<TextFile> {
  if (file.size > SHRINKS_AT_MOST * maxBytes) return { refusal: 'tooLarge' }
  // A folder can be dropped too.
  const bytes = await file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  )
  if (!bytes) return { refusal: 'unreadable' }
  const text = decodeText(bytes.at(-1) === DOS_END_MARK ? bytes.subarray(0, -1) : bytes)
  if (BINARY.test(text)) return { refusal: 'binary' }
  if (new Blob([text]).size > maxBytes) return { refusal: 'tooLarge' }
  return { text }
}
