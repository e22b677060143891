/** A source as UTF-8 without a byte order mark. Text in an unmarked encoding is passed on as it is. */
export function sourceBytes(source: string | Uint8Array): Uint8Array {
  const bytes = typeof source === 'string' ? Buffer.from(source) : source
  const startsWith = (...mark: number[]): boolean => mark.every((byte, index) => bytes[index] === byte)
  if (startsWith(0xef, 0xbb, 0xbf)) return bytes.subarray(3)
  if (startsWith(0xff, 0xfe)) return Buffer.from(new TextDecoder('utf-16le').decode(bytes))
  if (startsWith(0xfe, 0xff)) return Buffer.from(new TextDecoder('utf-16be').decode(bytes))
  return bytes
}
