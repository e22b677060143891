import fc from 'fast-check'
import { expect, test } from 'vitest'
import { explainReason } from './explain-reason.ts'
import { findMismatch } from './token-checker.ts'
import { parseValidatorFlags } from './validator-flags.ts'

function sourceOf(text, bytesPerRead = Number.POSITIVE_INFINITY) {
  const bytes = Buffer.from(text)
  return { read: async (target, position) => bytes.subarray(position, position + bytesPerRead).copy(target) }
}

function check(flags, answer, output, bytesPerRead?) {
  const checker = parseValidatorFlags(flags.split(' ').filter(Boolean))
  return findMismatch(checker, sourceOf(answer, bytesPerRead), sourceOf(output, bytesPerRead))
}

test.for([
  ['', 'a b\n', ' \t\v\fA\r\n\r\nB', true],
  ['', '', '\n', true],
  ['', 'a b', 'a\u00a0b', false],
  ['', 'a b', 'a\u3000b', false],
  ['', 'a', 'a\0', false],
  ['', 'é', 'É', false],
  ['', '[', '{', false],
  ['', '1', '1.0', false],
  ['', 'ab', 'a b', false],
  ['space_change_sensitive', 'a\n', 'a', false],
  ['space_change_sensitive', 'a', ' a', false],
  ['float_tolerance 1e-6', '100 x', '+1.0E2 X', true],
  ['float_tolerance 0', '0', '-.0', true],
  ['float_tolerance 1e-6', '1', 'nan', false],
  ['float_tolerance 1e-6', '1', '0x1', false],
  ['float_tolerance 1e-6', '0', '', false],
  ['float_tolerance 1', '1e999', '0', false],
  ['float_tolerance 1', '1e308', '1e999', false],
  ['float_absolute_tolerance 0.1 float_relative_tolerance 0.01', '1000 0', '1009 0.09', true],
  ['float_relative_tolerance 0.5', '-2', '-3', true],
  ['float_relative_tolerance 0.5', '2', '4', false],
])('with flags %j, answer %j and output %j: accepted is %j', async ([flags, answer, output, isAccepted]) => {
  expect((await check(flags, answer, output)) === undefined).toBe(isAccepted)
})

test.for([
  ['', '1\n2\n', '1\n\n3', 'Line 3: expected "2", found "3"'],
  ['', '1 2', '1\n', 'Line 2: expected "2", found the end of the output'],
  ['', '1', `1 ${'あ'.repeat(99)}`, `Line 1: expected the end of the output, found "${'あ'.repeat(13)}…"`],
  ['space_change_sensitive', '1\n', '1\r\n', 'Line 1: expected a line break, found "\\r"'],
  ['space_change_sensitive', '1 2', '1\t2', 'Line 1: expected a space, found "\\t"'],
])('a mismatch says where and what: %j %j %j', async ([flags, answer, output, message]) => {
  expect(explainReason({ code: 'mismatch', ...(await check(flags, answer, output)) })).toBe(message)
})

test('it agrees with splitting both texts whole, however long the tokens and however they are read', async () => {
  const piece = fc.oneof(
    fc.constantFrom('a', 'A', 'b', ' ', '\n', '\r\n'),
    fc.tuple(fc.constantFrom('a', ' '), fc.constantFrom(4095, 4096, 4097, 8192, 40_000)).map(([c, n]) => c.repeat(n)),
  )
  // Most pairs are equal or nearly so; two unrelated texts would differ at once.
  const pair = fc.oneof(
    { weight: 6, arbitrary: piece.map((p) => [p, p]) },
    { weight: 1, arbitrary: fc.tuple(piece, piece) },
  )
  const property = fc.asyncProperty(
    fc.array(pair),
    fc.subarray(['case_sensitive', 'space_change_sensitive']),
    fc.integer({ min: 500, max: 50_000 }),
    async (pairs, flags, bytesPerRead) => {
      const [answer, output] = [0, 1].map((side) => pairs.map((both) => both[side]).join(''))
      const normalise = (text) => {
        const cased = flags.includes('case_sensitive') ? text : text.toLowerCase()
        return flags.includes('space_change_sensitive') ? cased : cased.split(/\s+/).filter(Boolean).join(' ')
      }
      const mismatch = await check(flags.join(' '), answer, output, bytesPerRead)
      expect(mismatch === undefined).toBe(normalise(answer) === normalise(output))
    },
  )
  await fc.assert(property, { seed: 7, numRuns: 150 })
})

test('numbers are compared whole wherever a read ends', async () => {
  const numbers = Array.from({ length: 20_000 }, (_, index) => index / 7)
  const [answer, output] = [3, 9].map((digits) => numbers.map((number) => number.toFixed(digits)).join('\n'))
  expect(await check('float_absolute_tolerance 1e-3', answer, output)).toBeUndefined()
  expect(await check('float_absolute_tolerance 1e-3', `${answer} 1`, `${output} 2`)).toMatchObject({ line: 20_000 })
})

test('an endless output is rejected without being read to its end', async () => {
  const endless = { read: async (target) => target.fill(55).length }
  expect(await findMismatch(parseValidatorFlags([]), sourceOf('7'), endless)).toMatchObject({
    expected: { kind: 'text', text: '7' },
  })
})

test.for([
  [['ignore_case'], 'no flag "ignore_case"'],
  [['float_tolerance'], 'nothing follows'],
  [['float_tolerance', '-1'], '"-1" follows'],
  [['float_absolute_tolerance', '1e999'], '"1e999" follows'],
  [['float_relative_tolerance', 'case_sensitive'], '"case_sensitive" follows'],
])('the flags %j are refused by name', ([flags, words]) => {
  expect(() => parseValidatorFlags(flags)).toThrow(
    expect.objectContaining({ code: 'package_invalid', message: expect.stringContaining(words) }),
  )
})
