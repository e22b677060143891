import type { AwardName, RevealRow, RevealStep } from '../../../../contracts/judge/contests/ceremony.ts'
import type { ScoreCell, ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { bestFirst, type Placed, place, rankRows, type ScoringRules, sortKeyOf, totalsOf } from '../../scoring/index.ts'

/** One entrant, as the freeze showed it and as it ends. */
export interface Finalist {
  frozen: ScoreRow
  final: ScoreRow
  awards: AwardName[]
}

function cellAt({ cells }: ScoreRow, problem_id: string): ScoreCell {
  const untried = { problem_id, tries: 0, pending: 0, solved_minute: null, score: 0, is_first: false }
  return cells.find((cell) => cell.problem_id === problem_id) ?? untried
}

/** From left to right. A cell that only waits for a verdict has nothing to show. */
function hiddenCells(rules: ScoringRules, { frozen, final }: Finalist): ScoreCell[] {
  const facts = ['tries', 'pending', 'solved_minute', 'score', 'is_first'] as const
  return rules.problems
    .map(({ id }) => cellAt(final, id))
    .filter((cell) => {
      const shown = cellAt(frozen, cell.problem_id)
      return facts.some((fact) => cell[fact] !== shown[fact])
    })
}

export function startingRows(rules: ScoringRules, finalists: readonly Finalist[]): RevealRow[] {
  return rankRows(
    rules,
    finalists.map(({ frozen }) => ({ ...frozen, sort_key: sortKeyOf(rules, frozen) })),
  )
}

/**
 * From the bottom up: the lowest row that is not settled shows its leftmost hidden cell, and climbs if that earns it a
 * better place. With none left, its place is final, because a result never costs a row above it anything.
 */
export function* revealSteps(rules: ScoringRules, finalists: readonly Finalist[]): Generator<RevealStep> {
  const end = rankRows(
    rules,
    finalists.map(({ final }) => final),
  )
  const finalRanks = new Map(end.map(({ id, rank }) => [id, rank]))
  const secrets = new Map(finalists.map((each) => [each.final.id, { ...each, cells: hiddenCells(rules, each) }]))
  const unsettled: Placed<ScoreRow>[] = finalists.map(({ frozen }) => place(rules, frozen)).sort(bestFirst)
  for (let lowest = unsettled.pop(); lowest; lowest = unsettled.pop()) {
    const entrant_id = lowest.row.id
    const { cells: hidden = [], awards = [] } = secrets.get(entrant_id) ?? {}
    const cell = hidden.shift()
    if (!cell) {
      const rank = finalRanks.get(entrant_id) ?? null
      if (awards.length > 0) yield { kind: 'awards', entrant_id, rank, awards }
      yield { kind: 'place', entrant_id, rank }
      continue
    }
    const cells = [...lowest.row.cells.filter(({ problem_id }) => problem_id !== cell.problem_id), cell]
    const totals = totalsOf(rules, cells)
    const moved = { ...lowest, row: { ...lowest.row, ...totals, cells }, sortKey: sortKeyOf(rules, totals) }
    const position = unsettled.findLastIndex((other) => bestFirst(other, moved) < 0) + 1
    unsettled.splice(position, 0, moved)
    yield { kind: 'cell', entrant_id, cell, totals: { ...totals, sort_key: moved.sortKey }, position }
  }
}
