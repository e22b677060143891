import { createHmac } from 'node:crypto'
import type { KeySource } from '../keys/source.ts'

/** One case, and none of the signs that people mix up: these keys are typed from a projector. */
const SIGNS = '23456789abcdefghjkmnpqrstuvwxyz'
const BASE = BigInt(SIGNS.length)
const LENGTH = 8
/** Longer than a join code, so that guessing the link is no easier than guessing the code. */
const SECRET_LENGTH = 13

/**
 * Every process draws the same keys for a page, in the same order, so the primary key settles who makes its link.
 * Without the secret, nobody can work out a page's key or take it first as an alias.
 */
export function shareKeys(secret: Buffer, holdsSecret: boolean): KeySource {
  return {
    draw({ target }, attempt) {
      const value = BigInt(`0x${createHmac('sha256', secret).update(`${target}\n${attempt}`).digest('hex')}`)
      const length = holdsSecret ? SECRET_LENGTH : LENGTH
      return Array.from({ length }, (_, place) => SIGNS[Number((value / BASE ** BigInt(place)) % BASE)]).join('')
    },
  }
}
