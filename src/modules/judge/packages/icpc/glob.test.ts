import fc from 'fast-check'
import { expect, test } from 'vitest'
import { globMatcher } from './glob.ts'

test.each([
  ['accepted', 'accepted/a.py', true],
  ['accepted/', 'accepted/parts/a.py', true],
  ['accept', 'accepted/a.py', false],
  ['*.py', 'accepted/a.py', false],
  ['*/{a,b{1,2}}.{c,py}', 'accepted/b2.py', true],
  ['*/{a,b{1,2}}.{c,py}', 'accepted/b.py', false],
  ['secret/a/*', 'secret/a', false],
  [`${'*a'.repeat(100)}b`, 'a'.repeat(250), false],
])('%s against %s is %s', (glob, path, matches) => {
  expect(globMatcher('submissions.yaml', glob)(path)).toBe(matches)
})

test('stars match as they do in a regular expression', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 })
  const property = fc.property(text('a', 'b', '*'), text('a', 'b'), (glob, name) => {
    expect(globMatcher('submissions.yaml', glob)(name)).toBe(new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(name))
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})
