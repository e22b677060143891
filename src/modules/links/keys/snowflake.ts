import { randomInt } from 'node:crypto'
import type { Clock } from '../../../platform/clock.ts'
import { toBase62 } from './keys.ts'
import type { KeySource } from './source.ts'

const EPOCH_MS = Date.UTC(2024, 0)
const WORKERS = 1024
const IDS_PER_MS = 4096

/**
 * An id is 41 bits of time, 10 of worker and 12 of sequence. Its time never goes back, whatever the clock does. The
 * worker's number is random, and is drawn again when a key was taken: by a process with the same number, or by this
 * one before a restart with an earlier clock.
 */
export function snowflakeKeys(clock: Clock, randomBelow: (bound: number) => number = randomInt): KeySource {
  let worker = randomBelow(WORKERS)
  let timeMs = 0
  let sequence = 0
  return {
    draw(_seed, attempt) {
      if (attempt > 0) worker = randomBelow(WORKERS)
      const nowMs = clock.now() - EPOCH_MS
      sequence = nowMs > timeMs ? 0 : (sequence + 1) % IDS_PER_MS
      if (sequence === 0) timeMs = Math.max(nowMs, timeMs + 1)
      return toBase62((BigInt(timeMs) * BigInt(WORKERS) + BigInt(worker)) * BigInt(IDS_PER_MS) + BigInt(sequence))
    },
  }
}
