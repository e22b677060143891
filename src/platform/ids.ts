import { randomBytes } from 'node:crypto'

export const ID_LENGTH = 20
const TIME_LENGTH = 9
const RANDOM_LENGTH = ID_LENGTH - TIME_LENGTH

/**
 * Makes ids of 20 characters from `0-9a-z`: the time, then 56 random bits, so processes need no number of their own.
 * They sort bytewise by time, and those of one millisecond from one maker sort in the order they were made.
 */
export function createIdMaker(): (nowMs: number) => string {
  let lastMs = -1
  let tail = 0n
  return (nowMs) => {
    // A random step, so that one id does not give away its neighbours.
    const random = randomBytes(8).readBigUInt64BE()
    tail = nowMs === lastMs ? tail + 1n + (random >> 40n) : random >> 8n
    lastMs = nowMs
    return firstIdAt(nowMs).slice(0, TIME_LENGTH) + tail.toString(36).padStart(RANDOM_LENGTH, '0')
  }
}

/** Sorts before every id of that time and after every earlier one. */
export function firstIdAt(timeMs: number): string {
  return Math.max(0, timeMs).toString(36).padStart(TIME_LENGTH, '0').padEnd(ID_LENGTH, '0')
}

export function isId(text: string): boolean {
  return text.length === ID_LENGTH && /^[0-9a-z]+$/.test(text)
}

export function timeOfId(id: string): number {
  return Number.parseInt(id.slice(0, TIME_LENGTH), 36)
}
