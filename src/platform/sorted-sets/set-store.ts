import { randomUUID } from 'node:crypto'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import {
  type Change,
  MAX_MEMBER_BYTES,
  MAX_MEMBERS,
  MAX_PAGE_ROWS,
  type RankedRow,
  type SortedSets,
} from './sorted-sets.ts'

const SLICE_ROWS = 500

/** Neighbouring rows of a whole set, with the first one's position and the number of scores lower than its score. */
export interface Run {
  size: number
  position: number
  lower: number
  rows: { member: string; score: number }[]
}

/** Where sets are kept. Each step is short and atomic, and its arguments are already checked. */
export interface SetStore {
  /**
   * Returns the set's id, which is `newId` if this step made the set. A set that passes `MAX_MEMBERS` rows or versions
   * is dropped, and undefined is returned.
   */
  write(key: string, changes: readonly Change[], ttlMs: number, newId: string): Promise<string | undefined>
  /** False unless the set still has this id. */
  markWhole(key: string, id: string): Promise<boolean>
  remove(key: string, member: string): Promise<void>
  /** Returns how many it removed. */
  removeBelow(key: string, score: number, limit: number): Promise<number>
  size(key: string): Promise<number>
  /** Starts at a position or at a member. Undefined unless the set is whole. */
  read(key: string, start: number | string, limit: number): Promise<Run | undefined>
}

/** The checks, slices and ranks, which are the same wherever the sets are kept. */
export function sortedSetsOn(store: SetStore): SortedSets {
  async function write(key: string, changes: readonly Change[], ttlMs: number): Promise<string> {
    checkWhole('time to live', ttlMs, 1)
    const id = await store.write(key, changes.map(checkedChange), ttlMs, randomUUID())
    if (id === undefined) throw new RangeError(`The sorted set ${key} passed ${MAX_MEMBERS} members and was dropped`)
    return id
  }

  async function put(key: string, changes: readonly Change[], ttlMs: number): Promise<void> {
    await write(key, changes.slice(0, SLICE_ROWS), ttlMs)
    for (let start = SLICE_ROWS; start < changes.length; start += SLICE_ROWS) {
      await yieldToOthers()
      await write(key, changes.slice(start, start + SLICE_ROWS), ttlMs)
    }
  }

  return {
    put,
    remove: async (key, member) => store.remove(key, checkedMember(member)),
    async removeBelow(key, score) {
      while ((await store.removeBelow(key, checkedScore(score), SLICE_ROWS)) === SLICE_ROWS) await yieldToOthers()
    },
    size: (key) => store.size(key),
    async rebuild(key, load, ttlMs) {
      // The id is taken first: a loss during `load` may take with it a change that `load` did not see.
      const id = await write(key, [], ttlMs)
      await put(key, await load(), ttlMs)
      return store.markWhole(key, id)
    },
    async page(key, offset, limit) {
      checkWhole('offset', offset, 0)
      checkWhole('limit', limit, 1, MAX_PAGE_ROWS)
      const run = await store.read(key, Math.min(offset, MAX_MEMBERS), limit)
      return run && { size: run.size, rows: ranked(run) }
    },
    async find(key, member) {
      const run = await store.read(key, checkedMember(member), 1)
      return run && { size: run.size, row: ranked(run)[0] }
    },
  }
}

function ranked({ position, lower, rows }: Run): RankedRow[] {
  let rank = lower + 1
  return rows.map(({ member, score }, index) => {
    if (index > 0 && score !== rows[index - 1]?.score) rank = position + index + 1
    return { member, score, position: position + index, rank }
  })
}

function checkedChange({ member, score, version }: Change): Change {
  if (version !== undefined) checkWhole('version', version, 0)
  return { member: checkedMember(member), score: score === null ? null : checkedScore(score), version }
}

/** UTF-8 cannot hold half of a surrogate pair, so two such members would become one. */
function checkedMember(member: string): string {
  if (Buffer.byteLength(member) <= MAX_MEMBER_BYTES && !/\p{Surrogate}/u.test(member)) return member
  throw new RangeError(`A sorted set's member must be valid Unicode of at most ${MAX_MEMBER_BYTES} bytes`)
}

/** Redis does not tell -0 from 0. */
function checkedScore(score: number): number {
  if (!Number.isFinite(score)) throw new RangeError(`A sorted set's score must be finite, not ${score}`)
  return score === 0 ? 0 : score
}

function checkWhole(name: string, value: number, min: number, max: number = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= min && value <= max) return
  throw new RangeError(`A sorted set's ${name} must be a whole number from ${min} to ${max}, not ${value}`)
}
