import fc from 'fast-check'
import { expect, test } from 'vitest'
import { randomKey, toBase62 } from './keys.ts'

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'
const fromBase62 = (key) => [...key].reduce((value, digit) => value * 62n + BigInt(DIGITS.indexOf(digit)), 0n)

test('Base62 counts 0-9, a-z, A-Z', () => {
  expect([0n, 61n, 62n, 123456789n].map(toBase62)).toEqual(['0', 'Z', '10', '8m0Kx'])
})

test('Base62 loses nothing of any number', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 0n, max: 2n ** 80n }), (value) => fromBase62(toBase62(value)) === value),
    { seed: 1 },
  )
})

test('a key has seven characters at both ends of its range', () => {
  expect([randomKey(() => 0), randomKey((bound) => bound - 1)]).toEqual(['0000000', 'ZZZZZZZ'])
  expect(randomKey()).toMatch(/^[0-9a-zA-Z]{7}$/)
})

test('a draw that spells a reserved path is passed over', () => {
  const draws = ['healthz', 'metrics', 'Metrics', 'abcdefg'].map((key) => Number(fromBase62(key)))
  expect(randomKey(() => draws.shift())).toBe('abcdefg')
})
