export const MAX_MEMBERS = 200_000
export const MAX_MEMBER_BYTES = 128
export const MAX_PAGE_ROWS = 1000

export interface Change {
  member: string
  /** Any finite number; -0 counts as 0. Null takes the member out. */
  score: number | null
  /**
   * A whole number. The change is ignored unless this is above every version given for the member so far, even if the
   * member was taken out since. A change without one always applies.
   */
  version?: number
}

export interface RankedRow {
  member: string
  score: number
  /** Counts from 0, as a page's offset does. */
  position: number
  /** One more than the number of lower scores, so equal scores share a rank and leave a gap. */
  rank: number
}

/**
 * Members in order, shared by all processes: lowest score first, then bytewise by member in UTF-8. Keys begin with
 * their module. A set may be lost at any time, and a later `put` then starts one that lacks the other members. So ranks
 * are read only from a whole set: one that `rebuild` filled and that has not been lost since.
 */
export interface SortedSets {
  /** The set then lives for `ttlMs`. Many changes go in slices, and readers may see some before the rest. */
  put(key: string, changes: readonly Change[], ttlMs: number): Promise<void>
  /** Whatever its version, which is kept. To remove under a version, `put` a null score. */
  remove(key: string, member: string): Promise<void>
  /** Removes, likewise, every member whose score is less than this. */
  removeBelow(key: string, score: number): Promise<void>
  /** Counts what is there, whole or not. */
  size(key: string): Promise<number>
  /**
   * Puts what `load` reads from the truth, which must include a null score for each member that was taken out. Newer
   * changes that arrive meanwhile win. False if the set was lost meanwhile, and so is not whole.
   */
  rebuild(key: string, load: () => Promise<readonly Change[]>, ttlMs: number): Promise<boolean>
  /** Undefined unless the set is whole. */
  page(key: string, offset: number, limit: number): Promise<{ size: number; rows: RankedRow[] } | undefined>
  /** Undefined unless the set is whole. `row` is undefined when the member is not in it. */
  find(key: string, member: string): Promise<{ size: number; row: RankedRow | undefined } | undefined>
}
