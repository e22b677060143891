import { expect } from 'vitest'
import { PASSWORD } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { memoryRateLimit } from '../../../platform/limits/rate-limits.ts'
import { createThrottle } from './throttle.ts'

const SCHOOL = '192.0.2.1'
const count = (n) => Array.from({ length: n }, (_, index) => index)
const outcome = (throttle, account, address, isRight) =>
  throttle
    .passwordGuess(account, address, async () => (isRight ? 'in' : undefined))
    .then(
      (result) => result ?? 'wrong',
      (error) => error.code,
    )

test('a burst of guesses gets ten tries, whatever address it claims, and a classmate still logs in', async ({
  server,
}) => {
  await Promise.all([server.signUp('ann'), server.signUp('ben')])
  const guess = (n, password) =>
    server.guest.post(
      '/auth/login',
      { username: n % 2 ? 'ann' : 'ANN', password },
      { 'x-forwarded-for': `192.0.2.${n}` },
    )
  const replies = await Promise.all(count(15).map((n) => guess(n, 'a guess')))
  expect(replies.filter((reply) => reply.status === 401)).toHaveLength(10)
  const locked = await guess(99, PASSWORD)
  expect(locked.status).toBe(429)
  expect(Number(locked.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await server.logIn('ben')).username).toBe('ben')
})

test('200 students behind one address mistype three times each, and all get in', async () => {
  const throttle = createThrottle(memoryRateLimit)
  for (const _ of count(3)) for (const n of count(200)) await outcome(throttle, `student${n}`, SCHOOL, false)
  const outcomes = await Promise.all(count(200).map((n) => outcome(throttle, `student${n}`, SCHOOL, true)))
  expect(new Set(outcomes)).toEqual(new Set(['in']))
})

test('an address that sprays many accounts gets half the tries for each', async () => {
  const throttle = createThrottle(memoryRateLimit)
  for (const n of count(1000)) await outcome(throttle, `name${n}`, SCHOOL, false)
  const outcomes = await Promise.all(count(10).map(() => outcome(throttle, 'ann', SCHOOL, false)))
  expect(outcomes.filter((each) => each === 'wrong')).toHaveLength(5)
  expect(await outcome(throttle, 'ben', SCHOOL, true)).toBe('in')
})

test('one address cannot lock an account elsewhere, and many addresses share a limit', async () => {
  const throttle = createThrottle(memoryRateLimit)
  for (const _ of count(500)) await outcome(throttle, 'ann', SCHOOL, false)
  for (const _ of count(500)) expect(await outcome(throttle, 'ann', '198.51.100.1', true)).toBe('in')
  const outcomes = await Promise.all(count(200).map((n) => outcome(throttle, 'ben', `203.0.113.${n}`, false)))
  expect(outcomes.filter((each) => each === 'wrong')).toHaveLength(100)
})

test('right passwords sent at once all pass, and a check that could not run is no failure', async () => {
  const throttle = createThrottle(memoryRateLimit)
  const busy = () => throttle.passwordGuess('ann', SCHOOL, () => Promise.reject(new Error('busy')))
  for (const _ of count(20)) await expect(busy()).rejects.toThrow('busy')
  const outcomes = await Promise.all(count(200).map(() => outcome(throttle, 'ann', SCHOOL, true)))
  expect(new Set(outcomes)).toEqual(new Set(['in']))
})

test('only failed returns from the provider count against an address', async () => {
  const throttle = createThrottle(memoryRateLimit)
  let flows = 0
  const call = (address, ask) => throttle.providerCall(String(flows++), address, ask).catch((error) => error.code)
  const together = (n, ask) => Promise.all(count(n).map(() => call(SCHOOL, ask)))
  for (const _ of count(3)) expect(await together(200, async () => 'in')).toEqual(Array(200).fill('in'))
  const failed = await together(301, () => Promise.reject({ code: 'failed' }))
  expect(failed).toEqual([...Array(300).fill('failed'), 'rate_limited'])
  expect(await call('192.0.2.2', async () => 'in')).toBe('in')
})
