import { createHmac, randomUUID } from 'node:crypto'
import { keyFromNumber } from './keys.ts'
import type { KeySource } from './source.ts'

/** Later attempts are salted at random. Otherwise the thousandth link to one URL would need a thousand. */
const COUNTED_ATTEMPTS = 3

/** The secret keeps others from working out whether someone has shortened a URL. */
export function hashedKeys(secret: Buffer, length: number): KeySource {
  return {
    draw({ owner_id, target }, attempt) {
      const salt = attempt < COUNTED_ATTEMPTS ? attempt : randomUUID()
      const digest = createHmac('sha256', secret).update(`${owner_id}\n${target}\n${salt}`).digest('hex')
      return keyFromNumber(BigInt(`0x${digest}`), length)
    },
  }
}
