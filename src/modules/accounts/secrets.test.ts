import { stat } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { hashPassword } from './secrets.ts'

test('a burst of hashing does not make other work on the thread pool wait behind it', async () => {
  let hashed = 0
  const burst = Array.from({ length: 100 }, () => hashPassword('a password').then(() => hashed++))
  await burst[0]
  await stat('.')
  expect(hashed).toBeLessThan(90)
  await Promise.all(burst)
})
