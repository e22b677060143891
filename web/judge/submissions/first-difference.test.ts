import { expect, test } from 'vitest'
import { firstDifference } from './first-difference.ts'

test.for([
  ['1 22\n3\n', '1\n\n23 4', { answer: [2, 4], output: [3, 5] }],
  ['1 2\n', '1\r\n2', {}],
  ['1 2\n', '1\n', { answer: [2, 3] }],
  ['', 'extra', { output: [0, 5] }],
  ['1 2', '1\u30002', { answer: [0, 1], output: [0, 3] }],
])('%j against %j', ([answer, output, expected]) => {
  expect(firstDifference(answer, output)).toEqual(expected)
})
