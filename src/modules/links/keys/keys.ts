import { randomInt } from 'node:crypto'
import { RESERVED_SEGMENTS } from '../../../platform/http/api.ts'

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'
const BASE = BigInt(DIGITS.length)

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
export function randomKey(length: number, randomBelow: (bound: number) => number = randomInt): string {
  for (;;) {
    const key = Array.from({ length }, () => DIGITS.charAt(randomBelow(DIGITS.length))).join('')
    if (!isReserved(key)) return key
  }
}

/** The last `length` digits of a number. */
export function keyFromNumber(value: bigint, length: number): string {
  return toBase62(value % BASE ** BigInt(length)).padStart(length, '0')
}
