import { RedBlackTree } from 'data-structure-typed/binary-tree'
import { LRUCache } from 'lru-cache'
import type { Clock } from '../clock.ts'
import { type Run, sortedSetsOn } from './set-store.ts'
import { type Change, MAX_MEMBER_BYTES, MAX_MEMBERS, type SortedSets } from './sorted-sets.ts'

const SET_BYTES = 2000
const ROW_BYTES = 250 + MAX_MEMBER_BYTES
const VERSION_BYTES = 80 + MAX_MEMBER_BYTES
/** Holds the largest set that is allowed. */
const MAX_BYTES = 128 * 1024 * 1024

interface Row {
  /** The member in UTF-8, one character per byte, so that `<` compares bytewise. */
  bytes: string
  score: number
}

interface MemorySet {
  id: string
  isWhole: boolean
  expiresAt: number
  order: RedBlackTree<Row, undefined>
  rows: Map<string, Row>
  versions: Map<string, number>
}

const toBytes = (member: string): string => Buffer.from(member).toString('latin1')
const toMember = (bytes: string): string => Buffer.from(bytes, 'latin1').toString()

function compare(a: Row, b: Row): number {
  if (a.score !== b.score) return a.score < b.score ? -1 : 1
  if (a.bytes !== b.bytes) return a.bytes < b.bytes ? -1 : 1
  return 0
}

function emptySet(id: string): MemorySet {
  // Each node then counts its subtree, which makes rank and access by position O(log n).
  const order = new RedBlackTree<Row, undefined>([], { comparator: compare, enableOrderStatistic: true })
  return { id, isWhole: false, expiresAt: 0, order, rows: new Map(), versions: new Map() }
}

function takeOut({ order, rows }: MemorySet, bytes: string): void {
  const row = rows.get(bytes)
  if (row) order.delete(row)
  rows.delete(bytes)
}

function apply(set: MemorySet, { member, score, version }: Change): void {
  const bytes = toBytes(member)
  if (version !== undefined) {
    if (version <= (set.versions.get(bytes) ?? -1)) return
    set.versions.set(bytes, version)
  }
  takeOut(set, bytes)
  if (score === null) return
  const row = { bytes, score }
  set.rows.set(bytes, row)
  set.order.set(row)
}

function countBelow({ order, rows }: MemorySet, score: number): number {
  return rows.size === 0 ? 0 : order.getRank({ score, bytes: '' })
}

function rowsFrom({ order, rows }: MemorySet, position: number, limit: number): Row[] {
  const length = Math.min(limit, rows.size - position)
  return Array.from({ length }, (_, index) => order.getByRank(position + index) as Row)
}

function readRun(set: MemorySet, start: number | string, limit: number): Run {
  const size = set.rows.size
  const named = typeof start === 'string' ? set.rows.get(toBytes(start)) : undefined
  const position = typeof start === 'number' ? start : named ? set.order.getRank(named) : size
  const rows = rowsFrom(set, position, limit).map(({ bytes, score }) => ({ member: toMember(bytes), score }))
  return { size, position, lower: rows[0] ? countBelow(set, rows[0].score) : 0, rows }
}

/** Past `maxBytes`, the sets that were used least recently are lost. */
export function createMemorySortedSets(clock: Clock, maxBytes: number = MAX_BYTES): SortedSets {
  const sets = new LRUCache<string, MemorySet>({
    maxSize: maxBytes,
    sizeCalculation: ({ rows, versions }, key) =>
      SET_BYTES + 2 * key.length + rows.size * ROW_BYTES + versions.size * VERSION_BYTES,
  })

  function live(key: string): MemorySet | undefined {
    const set = sets.get(key)
    return set && set.expiresAt > clock.now() ? set : undefined
  }

  /** The cache measures only a value that it has not seen, hence the copy. */
  function keep(key: string, set: MemorySet): void {
    sets.set(key, { ...set })
    const [oldest] = sets.rentries() as Iterable<[string, MemorySet]>
    if (oldest && oldest[1].expiresAt <= clock.now()) sets.delete(oldest[0])
  }

  return sortedSetsOn({
    async write(key, changes, ttlMs, newId) {
      const set = live(key) ?? emptySet(newId)
      for (const change of changes) apply(set, change)
      if (Math.max(set.rows.size, set.versions.size) > MAX_MEMBERS) return void sets.delete(key)
      set.expiresAt = clock.now() + ttlMs
      keep(key, set)
      return set.id
    },
    async markWhole(key, id) {
      const set = live(key)
      if (set?.id !== id) return false
      set.isWhole = true
      return true
    },
    async remove(key, member) {
      const set = live(key)
      if (!set) return
      takeOut(set, toBytes(member))
      keep(key, set)
    },
    async removeBelow(key, score, limit) {
      const set = live(key)
      if (!set) return 0
      const rows = rowsFrom(set, 0, Math.min(limit, countBelow(set, score)))
      for (const row of rows) takeOut(set, row.bytes)
      keep(key, set)
      return rows.length
    },
    size: async (key) => live(key)?.rows.size ?? 0,
    async read(key, start, limit) {
      const set = live(key)
      return set?.isWhole ? readRun(set, start, limit) : undefined
    },
  })
}
