import type { AwardName, Medal } from '../../../../src/contracts/judge/contests/ceremony.ts'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import type { ScoreRow } from '../../../../src/contracts/judge/contests/scoreboard.ts'

const MEDALS: Medal[] = ['gold', 'silver', 'bronze']

/** As the server gives them: by rank, and never for nothing. */
export function medalAt(counts: Contest['medals'], { rank, score }: ScoreRow): Medal | undefined {
  if (rank === null || score <= 0) return undefined
  let lastRank = 0
  return MEDALS.find((medal) => {
    lastRank += counts[medal]
    return rank <= lastRank
  })
}

export function medalAmong(awards: readonly AwardName[]): Medal | undefined {
  return MEDALS.find((medal) => awards.some(({ kind }) => kind === medal))
}
