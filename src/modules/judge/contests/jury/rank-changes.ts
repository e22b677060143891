import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { Placing, RankChange } from '../../../../contracts/judge/contests/jury-rejudges.ts'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { type ScoringRules, sortKeyOf, type Totals } from '../../scoring/index.ts'

const ROWS_AT_ONCE = 5000

export interface Rescoring {
  before: Totals
  after: Totals
}

type Row = Totals & Pick<ScoreRow, 'id' | 'name' | 'is_official'>

/** One more than the number of keys that are better. */
function rankAmong(sortedKeys: Float64Array, key: number): number {
  let [low, high] = [0, sortedKeys.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((sortedKeys[middle] as number) < key) low = middle + 1
    else high = middle
  }
  return low + 1
}

/** The rows whose rank or result differs, best first as they would be. Only numbers are sorted, which is quick. */
export async function compareStandings(
  rules: Pick<ScoringRules, 'kind'>,
  rows: readonly Row[],
  rescorings: ReadonlyMap<string, Rescoring>,
): Promise<RankChange[]> {
  async function placerOf(side: keyof Rescoring): Promise<(row: Row) => Placing & { key: number }> {
    const totalsOf = (row: Row): Totals => rescorings.get(row.id)?.[side] ?? row
    const keys = new Float64Array(
      rows.filter((row) => row.is_official).map((row) => sortKeyOf(rules, totalsOf(row))),
    ).sort()
    await yieldToOthers()
    return (row) => {
      const totals = totalsOf(row)
      const key = sortKeyOf(rules, totals)
      const { solved, penalty, score } = totals
      return { key, rank: row.is_official ? rankAmong(keys, key) : null, solved, penalty, score }
    }
  }
  const [placeBefore, placeAfter] = [await placerOf('before'), await placerOf('after')]
  const changes = []
  for (const [index, row] of rows.entries()) {
    const [before, after] = [placeBefore(row), placeAfter(row)]
    const is_rescored = before.key !== after.key || before.solved !== after.solved
    const entrant = { id: row.id, name: row.name }
    if (is_rescored || before.rank !== after.rank) changes.push({ entrant, before, after, is_rescored })
    if ((index + 1) % ROWS_AT_ONCE === 0) await yieldToOthers()
  }
  return changes.sort((a, b) => a.after.key - b.after.key)
}
