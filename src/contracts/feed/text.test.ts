import fc from 'fast-check'
import { expect, test } from 'vitest'
import { mentionedNames, parseText } from './text.ts'

const marked = (text) => parseText(text).filter((token) => token.type !== 'text')

test.for([
  ['https://example.com/a。次', 'https://example.com/a'],
  ['(https://example.com/a).', 'https://example.com/a'],
  ['「https://example.com/a」を見て', 'https://example.com/a'],
  ['https://example.comを見て', 'https://example.com'],
  ['(see https://example.com/a_(b)).', 'https://example.com/a_(b)'],
  ['[https://example.com/?a[]=1]', 'https://example.com/?a[]=1'],
  ['https://example.com/a(see below)', 'https://example.com/a'],
  ['<a href="https://example.com/a">', 'https://example.com/a'],
  ['https://example.com/@ann/$x$?', 'https://example.com/@ann/$x$'],
  ['https://example.com...and', 'https://example.com'],
  ['https://example.com/\u202egpj.exe', 'https://example.com/'],
  ['http://localhost:8080/app, then', 'http://localhost:8080/app'],
  ['www.example.com!', 'www.example.com'],
])('a link ends before the mark, and balanced brackets stay: %s', ([text, source]) => {
  expect(marked(text)).toMatchObject([{ type: 'link', source }])
})

test.for([
  'javascript:alert(1) data:text/html,x main.py www.example',
  'https://bank.example@evil.example https://bank.example:x@evil.example https://example.com:99999',
  'ann@example.com @a @ann@example.com example.com/@ann',
  '$5 or $6, $HOME/$USER',
  '$ x $ and $$ $$',
  '\\$x$',
  '<b>bold</b> **bold** &amp; a ` b',
])('plain text stays plain: %s', (text) => {
  expect(parseText(text)).toEqual([{ type: 'text', source: text }])
})

test('code and maths are read whole, and hide the links and mentions in them', () => {
  const text = '`@ann $x$` ``a`b`` 計算量は$O(n)$です $$\n\\$ @ben\n$$\n```c++\n@cat https://example.com\n\n```\n@Dan.'
  expect(marked(text)).toMatchObject([
    { type: 'code', code: '@ann $x$' },
    { type: 'code', code: 'a`b' },
    { type: 'math', tex: 'O(n)', display: false },
    { type: 'math', tex: '\\$ @ben', display: true },
    { type: 'code_block', language: 'c++', code: '@cat https://example.com\n' },
    { type: 'mention', username: 'Dan', source: '@Dan' },
  ])
  expect(mentionedNames(`${text} ＠dan @e.v-e_さん`)).toEqual(['dan', 'e.v-e_'])
})

test.for([
  ['```\r\na\r\n```', 'a'],
  ['```\n```', ''],
  ['````\n```\n````', '```'],
  ['```\nnever closed', 'never closed'],
])('a fenced block: %j', ([source, code]) => {
  expect(parseText(source)).toEqual([{ type: 'code_block', source, code, language: '' }])
})

test('no text is lost or doubled, and every link leads to the web', () => {
  const pieces = [
    ...'`$@\\\n ().:/あ',
    '```',
    'ann',
    'https://',
    'www.',
    'a.com',
    'https://a.com/',
    'javascript:',
    '🇯🇵',
  ]
  const texts = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: 'max' })
  const holds = (text) => {
    const tokens = parseText(text)
    expect(tokens.map((token) => token.source).join('')).toBe(text)
    for (const { href } of tokens) if (href) expect(href).toMatch(/^https?:\/\/[^\s"<>]+$/)
  }
  fc.assert(fc.property(texts, holds), { seed: 1, numRuns: 2000 })
})
