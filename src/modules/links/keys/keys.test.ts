import fc from 'fast-check'
import { expect, test } from 'vitest'
import { claimKey } from './claim.ts'
import { hashedKeys } from './hashed.ts'
import { keyFromNumber, randomKey, toBase62 } from './keys.ts'
import { snowflakeKeys } from './snowflake.ts'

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

test('Base62 writes every key in just one way, and a number fits any length', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[0-9a-zA-Z]{1,16}$/), (key) => {
      expect(toBase62(fromBase62(key))).toBe(key.replace(/^0+(?=.)/, ''))
      expect(keyFromNumber(fromBase62(`Z${key}`), key.length)).toBe(key)
    }),
    { seed: 1 },
  )
})

test('a random key has its length at both ends of its range', () => {
  expect([randomKey(7, () => 0), randomKey(16, (bound) => bound - 1)]).toEqual(['0000000', 'Z'.repeat(16)])
  expect(randomKey(7)).toMatch(/^[0-9a-zA-Z]{7}$/)
})

test('a draw that spells a reserved path is passed over', () => {
  const draws = [...'healthzmetricsMetricsabcdefg'].map((digit) => DIGITS.indexOf(digit))
  expect(randomKey(7, () => draws.shift())).toBe('abcdefg')
})

const SEED = { owner_id: 'ann', target: 'https://example.org/' }

/** Claims keys against `taken`, as the unique index would judge them. */
const claimer = (source, taken) => () =>
  claimKey(source, SEED, async (key) => (taken.has(key) ? undefined : taken.add(key) && key))

test('a hashed key follows from the secret, the owner and the URL', () => {
  const draw = (secret, seed) => hashedKeys(Buffer.from(secret), 7).draw({ ...SEED, ...seed }, 0)
  const keys = [draw('a'), draw('b'), draw('a', { owner_id: 'ben' }), draw('a', { target: 'https://example.net/' })]
  expect([new Set(keys).size, draw('a')]).toEqual([4, keys[0]])
})

test('one URL can be given any number of hashed keys', async () => {
  const taken = new Set()
  const claim = claimer(hashedKeys(Buffer.from('secret'), 7), taken)
  for (let n = 0; n < 100; n++) expect(await claim()).toMatch(/^[0-9a-zA-Z]{7}$/)
  expect(taken.size).toBe(100)
})

test('Snowflake ids only grow, whatever the clock does, also past 4,096 in a millisecond', () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: -5000, max: 5000 }), fc.constantFrom(1, 2, 3, 4100)), {
    maxLength: 6,
  })
  fc.assert(
    fc.property(steps, (moves) => {
      let nowMs = Date.UTC(2030, 0)
      const source = snowflakeKeys({ now: () => nowMs })
      const ids = moves.flatMap(([stepMs, count]) => {
        nowMs += stepMs
        return Array.from({ length: count }, () => fromBase62(source.draw(SEED, 0)))
      })
      return ids.every((id, n) => n === 0 || id > ids[n - 1])
    }),
    { seed: 1, numRuns: 12 },
  )
})

test('a process that repeats the Snowflake ids of another moves on to a new number', async () => {
  const taken = new Set()
  const clock = { now: () => Date.UTC(2030, 0) }
  for (const numbers of [[5], [5, 6]]) {
    const claim = claimer(
      snowflakeKeys(clock, () => numbers.shift()),
      taken,
    )
    for (let n = 0; n < 50; n++) await claim()
  }
  expect([...taken].map((key) => (fromBase62(key) >> 12n) % 1024n)).toEqual([
    ...Array(50).fill(5n),
    ...Array(50).fill(6n),
  ])
})

test('when every key is taken, the caller is told to try again', async () => {
  await expect(claimer({ draw: () => 'aaaaaaa' }, new Set(['aaaaaaa']))()).rejects.toMatchObject({
    code: 'unavailable',
  })
})
