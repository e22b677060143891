import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffLines, upToCut } from './line-diff.ts'

const SIGNS = { same: ' ', answer: '-', output: '+' }
const drawn = (rows) =>
  rows.map(({ kind, count, line, pieces }) =>
    kind === 'folded'
      ? `…${count}`
      : `${SIGNS[kind]}${line} ${pieces.map(({ text, isChanged }) => (isChanged ? `[${text}]` : text)).join('')}`,
  )

test.for([
  ['one wrong word', '1 2 3\n', '1 5 3\n', false, ['-1 1 [2] 3', '+1 1 [5] 3']],
  ['a line too many', 'a\nb\n', 'debug\na\nb\n', false, ['+1 [debug]', ' 2 a', ' 3 b']],
  ['a missing word', '1 2 3', '1 2', false, ['-1 1 2[ 3]', '+1 1 2']],
  ['no output', 'a\n', '', false, ['-1 [a]']],
  ['answers in turn', 'Y\nN\n', 'N\nY\n', false, ['-1 [Y]', '+1 [N]', '-2 [N]', '+2 [Y]']],
  ['space at the ends, where it is allowed', 'a\nb\n', 'a \r\nb\n\n', false, []],
  ['space at the end, where it is not', 'a\n', 'a \n', true, ['-1 a\n', '+1 a[ ]\n']],
  ['no last line break', 'a\n', 'a', true, ['-1 a[\n]', '+1 a']],
  ['a full-width space', 'a b', 'a\u3000b', false, ['-1 [a b]', '+1 [a\u3000b]']],
  ['a distant difference', '1\n2\n3\n4\n5', '1\n2\n3\n4\n6', false, ['…2', ' 3 3', ' 4 4', '-5 [5]', '+5 [6]']],
])('%s', ([, answer, output, isExact, rows]) => {
  expect(drawn(diffLines(answer, output, isExact))).toEqual(rows)
})

test('long texts with nothing in common are paired line by line', () => {
  const numbers = (count, sign) => Array.from({ length: count }, (_, at) => sign * (at + 1)).join('\n')
  const rows = drawn(diffLines(numbers(20_000, 1), numbers(20_001, -1), false))
  expect([rows.length, ...rows.slice(0, 2), rows.at(-1)]).toEqual([40_001, '-1 [1]', '+1 [-1]', '+20001 [-20001]'])
})

test('every line of both texts is shown or folded, in its own words', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r'), maxLength: 40 })
  const holds = fc.property(text, text, (answer, output) => {
    const rows = diffLines(answer, output, true)
    expect(rows.length === 0).toBe(answer === output)
    if (answer === output) return
    for (const [other, whole] of Object.entries({ output: answer, answer: output })) {
      const shown = rows
        .filter(({ kind }) => kind !== other)
        .flatMap(({ count, pieces }) =>
          count ? Array(count).fill(expect.any(String)) : pieces.map((p) => p.text).join(''),
        )
      expect(shown).toEqual(whole.match(/[^\n]*\n|[^\n]+/g) ?? [])
    }
  })
  fc.assert(holds, { seed: 4, numRuns: 300 })
})

test('what lies past a cut is not compared', () => {
  expect(upToCut('1\n22\n3', ['1\n22\n3', '1\n2\n33\n4\n'])).toEqual(['1\n22\n', '1\n2\n'])
  expect(upToCut('1 2', ['1 2', '1 2 3\n'])).toEqual(['1 2', '1 2'])
})
