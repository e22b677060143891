import { crc32 } from 'node:zlib'
import { type Change, PAGE_ROWS } from './store.ts'
import { UNNUMBERED } from './tables.ts'

const SLOTS = 2 ** 20

/** This process's picture of the log of changes. */
export interface RecentChanges {
  /** Every change up to this revision is in the picture. */
  position(): number
  /** The revision that a copy of the link must include. 0 if it has not changed lately, so that any copy will do. */
  needed(name: string): number
  /** For changes that are committed, and whose revision is not known. */
  hear(names: string[]): void
  /** Call it before reading the log to its end, and its result afterwards. */
  beginReading(): () => void
  /** Takes the page after `position`, and returns whether it was the last. */
  add(page: { swept: number; changes: Change[] }): boolean
}

export interface Forgetful {
  forget(name: string): void
  forgetAll(): void
  onSweep(): void
}

/**
 * Names are hashed into a fixed table, so any number of changes fits. A link that shares a slot with a changed one is
 * only read from the primary without need.
 */
export function createRecentChanges(copies: Forgetful): RecentChanges {
  const revisions = new Float64Array(SLOTS)
  /** The reading of the log that will tell the revision. */
  const awaitedReadings = new Uint32Array(SLOTS)
  const slotOf = (name: string): number => crc32(name) % SLOTS
  const readings = { begun: 0, ended: 0 }
  let position = 0
  let swept = 0

  function hear(names: string[]): void {
    for (const name of names) {
      awaitedReadings[slotOf(name)] = readings.begun + 1
      copies.forget(name)
    }
  }

  return {
    position: () => position,
    needed(name) {
      const slot = slotOf(name)
      if ((awaitedReadings[slot] as number) > readings.ended) return UNNUMBERED
      const revision = revisions[slot] as number
      return revision > swept ? revision : 0
    },
    hear,
    beginReading() {
      const reading = ++readings.begun
      return () => {
        readings.ended = reading
      }
    },
    add(page) {
      if (page.swept > swept) copies.onSweep()
      swept = page.swept
      if (swept > position) {
        // Changes were swept that this process never saw.
        copies.forgetAll()
        position = swept
      }
      for (const { revision, names } of page.changes) {
        if (revision === UNNUMBERED) {
          hear(names)
          continue
        }
        position = revision
        for (const name of names) {
          revisions[slotOf(name)] = revision
          copies.forget(name)
        }
      }
      return page.changes.length < PAGE_ROWS
    },
  }
}
