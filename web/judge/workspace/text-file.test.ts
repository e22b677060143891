import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readTextFile } from './text-file.ts'

const read = (bytes, maxBytes = 100) => readTextFile(new Blob([bytes]), maxBytes)

test.for([
  ['UTF-8 with a BOM', Buffer.from('\uFEFFa\r\n// 表示\r\n')],
  ['UTF-16', Buffer.from('\uFEFFa\r\n// 表示\r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\uFEFFa\r\n// 表示\r\n', 'utf16le').swap16()],
  ['Shift_JIS from DOS', Buffer.from('a\r\n// \x95\x5c\x8e\xa6\r\n\x1a', 'latin1')],
])('a file in %s reads like a clean one', async ([, bytes]) => {
  expect(await read(bytes)).toEqual({ text: 'a\n// 表示\n' })
})

test('the limit is on the text, not on its file', async () => {
  expect(await read(Buffer.from(`\uFEFF${'\r\n'.repeat(100)}`, 'utf16le'))).toEqual({ text: '\n'.repeat(100) })
  for (const size of [101, 10_000]) expect(await read('a'.repeat(size))).toEqual({ refusal: 'tooLarge' })
})

test('what is not text is refused', async () => {
  const program = Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01'), Buffer.alloc(9)])
  for (const bytes of [program, gzipSync('int main() {}')]) expect(await read(bytes)).toEqual({ refusal: 'binary' })
})
