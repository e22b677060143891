import { expect, test } from 'vitest'
import { sourceBytes } from './source.ts'

const raw = (text) => Buffer.from(text, 'latin1')

test.for([
  ['UTF-8', Buffer.from('"表"'), '"表"'],
  ['a BOM', '\uFEFF"表"', '"表"'],
  ['UTF-16', Buffer.from('\uFEFF"表"', 'utf16le').swap16(), '"表"'],
  ['Shift_JIS with a backslash for a second byte', raw('"\x95\x5c\\n~" // \x94\x5c\n'), '"表\\n~" // 能\n'],
  ['declared Shift_JIS', raw('#!python\r\n# coding: cp932\r\n"\x95\x5c"'), '#!python\r\n# coding: utf-8\r\n"表"'],
  ['pasted text that still declares Shift_JIS', '# -*- coding: shift_jis -*-\n"表"', '# -*- coding: utf-8 -*-\n"表"'],
])('%s becomes plain UTF-8', ([, source, text]) => {
  expect(Buffer.from(sourceBytes(source))).toEqual(Buffer.from(text))
})

test.for([
  ['another declared encoding', raw('# coding: euc-jp\n"\xc9\xbd"')],
  ['Latin-1', raw('"caf\xe9"')],
])('%s is left alone', ([, source]) => {
  expect(Buffer.from(sourceBytes(source))).toEqual(source)
})
