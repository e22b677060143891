import { randomInt } from 'node:crypto'
import { RESERVED_SEGMENTS } from '../../../platform/http/api.ts'

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'
const BASE = BigInt(DIGITS.length)
const KEY_LENGTH = 7

/** What could be stored as a key. It is wider than an alias, and only spares the database what it cannot hold. */
const POSSIBLE_KEY = /^[^\p{Cc}\p{Surrogate}]{1,200}$/u

export function toBase62(value: bigint): string {
  const digit = DIGITS.charAt(Number(value % BASE))
  return value < BASE ? digit : toBase62(value / BASE) + digit
}

/** In any case, since a proxy in front may not tell `Metrics` from `metrics`. */
export function isReserved(key: string): boolean {
  return RESERVED_SEGMENTS.includes(key.toLowerCase())
}

export function isPossibleKey(text: string): boolean {
  return POSSIBLE_KEY.test(text)
}

/** Every key is equally likely. Whether it is free is for the database to say. */
export function randomKey(randomBelow: (bound: number) => number = randomInt): string {
  for (;;) {
    const key = toBase62(BigInt(randomBelow(DIGITS.length ** KEY_LENGTH))).padStart(KEY_LENGTH, '0')
    if (!isReserved(key)) return key
  }
}
