import type { Medal, ResultsQuery } from '../../../../contracts/judge/contests/ceremony.ts'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { type MedalCounts, medalOf } from './award-rules.ts'

/** The World Finals tell this many places apart by penalty, and more if there are more medals. */
const EXACT_RANKS = 12

const MEDAL_CITATIONS: Record<Medal, string> = { gold: 'Gold Medal', silver: 'Silver Medal', bronze: 'Bronze Medal' }

export interface Citation {
  row: ScoreRow
  rank: number | null
  award: string
}

/**
 * The rank and the award of each official row, which come best first. In the ICPC's manner, those below the medals
 * are ranked by solved problems alone, and those below the median not at all.
 */
export function cite(counts: MedalCounts, rows: readonly ScoreRow[], ranks: ResultsQuery['ranks']): Citation[] {
  const official = rows.filter(({ rank }) => rank !== null)
  const exactRanks = Math.max(EXACT_RANKS, counts.gold_medals + counts.silver_medals + counts.bronze_medals)
  const medianScore = official[(official.length - 1) >> 1]?.score ?? 0
  const sharedRanks = new Map<number, number | null>()

  function rankOf({ rank, score }: ScoreRow): number | null {
    if (ranks === 'all') return rank
    if (score === 0) return null
    if (rank !== null && rank <= exactRanks) return rank
    if (score < medianScore) return null
    if (!sharedRanks.has(score)) sharedRanks.set(score, rank)
    return sharedRanks.get(score) ?? null
  }

  return official.map((row) => {
    const [medal, rank] = [medalOf(counts, row), rankOf(row)]
    return { row, rank, award: medal ? MEDAL_CITATIONS[medal] : rank === null ? 'Honorable' : 'Ranked' }
  })
}
