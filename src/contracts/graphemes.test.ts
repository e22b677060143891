import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countGraphemes } from './graphemes.ts'

const PARTS = ['a', '語', '\r', '\n', '\u0301', '\u200d', '🇯', '👨', '👩‍👧‍👦', '🏽', 'ᄀ', 'ᅡ', 'क्', '\u0600']

test('counting through a window equals segmenting the whole text', () => {
  const run = fc.tuple(fc.constantFrom(...PARTS), fc.constantFrom(1, 1, 1, 2, 3, 63, 300))
  const property = fc.property(fc.array(run, { maxLength: 20, size: 'max' }), fc.nat(1000), (runs, atMost) => {
    const text = runs.map(([part, times]) => part.repeat(times)).join('')
    const whole = Array.from(new Intl.Segmenter('en').segment(text)).length
    expect(countGraphemes(text, atMost)).toBe(Math.min(whole, atMost))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
