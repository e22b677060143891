import { isUtf8 } from 'node:buffer'

/** How Python and Ruby name a source's encoding, on one of its first two lines. */
const DECLARATION = /^((?:.*\r?\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)/
const SHIFT_JIS = /^(shift[-_]?jis|s[-_]?jis|cp932|ms932|windows-31j)$/i
const DECLARATION_BYTES = 1024

/**
 * A source as UTF-8 without a byte order mark. Shift_JIS is converted, since the second byte of a character such as 表
 * is a backslash to a compiler. Text in any other unmarked encoding is passed on as it is.
 */
export function sourceBytes(source: string | Uint8Array): Uint8Array {
  const bytes = Buffer.from(source)
  const startsWith = (...mark: number[]): boolean => mark.every((byte, index) => bytes[index] === byte)
  if (startsWith(0xef, 0xbb, 0xbf)) return sourceBytes(bytes.toString().replace(/^\uFEFF+/, ''))
  if (startsWith(0xff, 0xfe)) return sourceBytes(new TextDecoder('utf-16le').decode(bytes))
  if (startsWith(0xfe, 0xff)) return sourceBytes(new TextDecoder('utf-16be').decode(bytes))

  const declared = DECLARATION.exec(bytes.toString('latin1', 0, DECLARATION_BYTES))?.[2]
  if (declared && !SHIFT_JIS.test(declared)) return bytes
  const text = isUtf8(bytes) ? bytes.toString() : fromShiftJis(bytes)
  if (text === undefined) return bytes
  return Buffer.from(declared ? text.replace(DECLARATION, '$1utf-8') : text)
}

function fromShiftJis(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('shift_jis', { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}
