export { type Cell, scoreCell } from './cells.ts'
export { bestFirst, countRanks, idOfTieKey, type Placed, place, rankRows, tieKeyOf } from './ranks.ts'
export type { ScoredRun, ScoringRules } from './rules.ts'
export { type Score, scoreRuns, sortKeyOf, type Totals, totalsOf } from './scores.ts'
