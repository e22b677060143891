import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareOutput } from './compare.ts'
import { parseValidatorFlags } from './validator-flags.ts'

const sourceOf = (text) => ({ read: async (target, position) => Buffer.from(text).subarray(position).copy(target) })
const verdictOf = async (checker, answer, output) =>
  (await compareOutput(checker, sourceOf(answer), sourceOf(output), true)).verdict
const exact = (ignoreTrailingSpace, presentationError) => ({ kind: 'exact', ignoreTrailingSpace, presentationError })

test('exact comparison agrees with a plain reading of its rules', async () => {
  const trimmed = (text) =>
    text
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd()
  const tokens = (text) => text.trim().split(/\s+/).join(' ')
  const space = fc.string({ unit: fc.constantFrom(' ', '\n', '\r', '\t'), maxLength: 2 })
  const same = (arbitrary) => arbitrary.map((value) => [value, value])
  const letter = fc.constantFrom('a', 'A', '')
  const piece = fc.oneof(
    same(letter),
    same(space),
    fc.tuple(space, space),
    same(fc.constant('\n')),
    fc.tuple(letter, letter),
  )
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 6 }),
    fc.boolean(),
    fc.boolean(),
    async (pieces, trims, hasPe) => {
      const [answer, output] = [0, 1].map((side) => pieces.map((pair) => pair[side]).join(''))
      const isSame = trims ? trimmed(answer) === trimmed(output) : answer === output
      const failure = hasPe && tokens(answer) === tokens(output) ? 'PE' : 'WA'
      expect(await verdictOf(exact(trims, hasPe), answer, output)).toBe(isSame ? 'AC' : failure)
    },
  )
  await fc.assert(property, { seed: 11, numRuns: 2000 })
})

test('white space and tokens may be longer than the buffer', async () => {
  const [gap, word] = [' '.repeat(50_000), 'x'.repeat(8192)]
  expect(await verdictOf(exact(true, true), `${word}\nb`, `${word}${gap}\nb${gap}\n\n`)).toBe('AC')
  expect(await verdictOf(exact(true, true), `${word} b`, `${word}${gap}b`)).toBe('PE')
})

test('tokens give PE only when asked to, and only for white space', async () => {
  const strict = parseValidatorFlags(['space_change_sensitive', 'float_tolerance', '0.1'])
  expect(await verdictOf(strict, '1 2', '1  2')).toBe('WA')
  expect(await verdictOf({ ...strict, presentationError: true }, '1 2', '1  2.01')).toBe('PE')
  expect(await verdictOf({ ...strict, presentationError: true }, '1 2', '1  3')).toBe('WA')
})
