import { foldForSearch } from '../../../platform/db/search.ts'
import type { ScoringRules } from './rules.ts'
import { sortKeyOf, type Totals } from './scores.ts'

const NAME_BYTES = 100
/** Sorts before every character that is left in a name. */
const SEPARATOR = '\u0001'

interface Named {
  id: string
  name: string
}

/**
 * Orders those who share a rank: by name, as the ICPC does, then by id. It has no character beyond
 * U+FFFF, so JavaScript and a sorted set's bytes agree on the order.
 */
export function tieKeyOf({ id, name }: Named): string {
  const folded = foldForSearch(name).replace(/[\p{Cc}\p{Surrogate}\u{10000}-\u{10ffff}]/gu, '\ufffd')
  return `${Buffer.from(folded).toString('utf8', 0, NAME_BYTES)}${SEPARATOR}${id}`
}

export function idOfTieKey(tieKey: string): string {
  return tieKey.slice(tieKey.indexOf(SEPARATOR) + 1)
}

export interface Placed<Row> {
  row: Row
  sortKey: number
  tieKey: string
}

type Rankable = Named & Totals & { is_official: boolean }

export function place<Row extends Rankable>(rules: Pick<ScoringRules, 'kind'>, row: Row): Placed<Row> {
  return { row, sortKey: sortKeyOf(rules, row), tieKey: tieKeyOf(row) }
}

export function bestFirst(a: Placed<unknown>, b: Placed<unknown>): number {
  return a.sortKey - b.sortKey || (a.tieKey < b.tieKey ? -1 : 1)
}

/** Returns the function that gives each row's rank, when asked best first. An unofficial row has none and takes none. */
export function countRanks(): (placed: Placed<Rankable>) => number | null {
  let count = 0
  let rank = 0
  let lastKey: number | undefined
  return ({ row, sortKey }) => {
    if (!row.is_official) return null
    count++
    if (sortKey !== lastKey) rank = count
    lastKey = sortKey
    return rank
  }
}

/** Best first. Equals share a rank and leave a gap. */
export function rankRows<Row extends Rankable>(
  rules: Pick<ScoringRules, 'kind'>,
  rows: readonly Row[],
): (Row & { rank: number | null })[] {
  const rankOf = countRanks()
  return rows
    .map((row) => place(rules, row))
    .sort(bestFirst)
    .map((placed) => ({ ...placed.row, rank: rankOf(placed) }))
}
