import fc from 'fast-check'
import { expect, test } from 'vitest'
import { copyUtm, readUtm, withUtm } from './utm.ts'

const ODD = 'https://example.org/a%20b?flag&q=a%20b+c&list[]=1,2&&xutm_source=%82%A0'

test('a parameter is added before the fragment, changed where it stands and removed', () => {
  expect(withUtm(`${ODD}#top?x`, 'source', 'news & more')).toBe(`${ODD}&utm_source=news+%26+more#top?x`)
  expect(withUtm('example.org/?utm_term=a&b&utm_term=c', 'term', 'd')).toBe('example.org/?utm_term=d&b')
  expect(withUtm('example.org/?utm_term=a#top', 'term', '')).toBe('example.org/#top')
  expect(readUtm('example.org/#?utm_term=a', 'term')).toBe('')
})

test('any value reads back as it was typed, and the rest of the address is never rewritten', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (value) => {
    const tagged = withUtm(`${ODD}#top`, 'source', value)
    expect(readUtm(tagged, 'source')).toBe(value)
    expect(withUtm(tagged, 'source', '')).toBe(`${ODD}#top`)
  })
  fc.assert(property, { seed: 1 })
})

test('another destination gets the parameters that are set, and keeps its own', () => {
  const source = 'example.org/?utm_source=a+b&utm_medium=mail&x=1'
  expect(copyUtm(source, 'b.example/?utm_source=a%20b&utm_term=t')).toBe(
    'b.example/?utm_source=a%20b&utm_term=t&utm_medium=mail',
  )
  expect(copyUtm(source, '')).toBe('')
})
