/** Text as editors save it: UTF-8 or UTF-16, with or without a BOM, Shift_JIS or Windows-1252. Lines end in LF. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n|\r+/g, (ends) => '\n'.repeat(ends.endsWith('\n') ? 1 : ends.length))
}

/** The encoding that a UTF-16 byte order mark names. */
export function utf16ByMark(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  return undefined
}

/** Undefined when the bytes are not valid in that encoding. */
export function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    return undefined
  }
}

function decode(bytes: Uint8Array): string {
  const utf16 = utf16ByMark(bytes) ?? utf16ByZeros(bytes)
  if (utf16) return new TextDecoder(utf16).decode(bytes)
  const utf8 = decodeStrictly(bytes, 'utf-8')
  if (utf8 !== undefined) return utf8
  // "Gödel" in Windows-1252 is valid Shift_JIS too, but its one kanji is then inside a word.
  const japanese = decodeStrictly(bytes, 'shift_jis')
  if (japanese && /[\u3000-\u30ff]|(?<![a-z])[\u4e00-\u9fff](?![a-z])/i.test(japanese)) return japanese
  // Some Node versions read Windows-1252 as Latin-1 unless the decoder is streaming.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true })
}

/** Text in any other encoding has no zero byte, and UTF-16 has one in every ASCII character. */
function utf16ByZeros(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes.length % 2 === 1) return undefined
  let even = 0
  let odd = 0
  for (let at = 0; at < bytes.length; at += 2) {
    if (bytes[at] === 0) even++
    if (bytes[at + 1] === 0) odd++
  }
  if (Math.max(even, odd) * 20 <= bytes.length) return undefined
  return odd > even ? 'utf-16le' : 'utf-16be'
}
