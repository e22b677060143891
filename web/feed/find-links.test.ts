import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findLinks } from './find-links.ts'

const linksIn = (text) => findLinks(text).flatMap((piece) => (piece.isLink ? [piece.text] : []))

test.for([
  ['https://example.com/a。', ['https://example.com/a']],
  ['(https://example.com/a).', ['https://example.com/a']],
  ['(see https://example.com/wiki/Heap_(data_structure)), then', ['https://example.com/wiki/Heap_(data_structure)']],
  ['「https://example.com/a」と（https://example.com/b）', ['https://example.com/a', 'https://example.com/b']],
  ['詳しくはhttps://example.com/aを見て', ['https://example.com/a']],
  [
    'https://example.com/wiki/C言語、https://example.com/wiki/たぬき',
    ['https://example.com/wiki/C言語', 'https://example.com/wiki/たぬき'],
  ],
  ['Is it HTTP://example.com:8080/?a[]=1&b=%20#c?', ['HTTP://example.com:8080/?a[]=1&b=%20#c']],
  ['[https://example.com/a](https://example.com/b)', ['https://example.com/a', 'https://example.com/b']],
  ['<a href="https://example.com/a">', ['https://example.com/a']],
  ['https://example.com/a\u202egpj.exe https://example.com/b🎉', ['https://example.com/a', 'https://example.com/b']],
  ['javascript:alert(1) data:text/html,x ftp://example.com xhttps://example.com https://. https://', []],
  ['https://bank.example@evil.example/', []],
])('the links in %s', ([text, links]) => {
  expect(linksIn(text)).toEqual(links)
})

test('the pieces of any text join to that text, and every link is a web address', () => {
  const part = fc.constantFrom('https://', 'http://', 'example.com', 'javascript:', ...'/()[].@ 。を語😀"\n')
  const property = fc.property(fc.array(part, { maxLength: 30, size: 'max' }), (parts) => {
    const text = parts.join('')
    const pieces = findLinks(text).map((piece) => piece.text)
    expect(pieces.join('')).toBe(text)
    for (const link of linksIn(text)) expect(new URL(link).protocol).toMatch(/^https?:$/)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
