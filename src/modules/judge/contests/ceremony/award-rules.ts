import type { AwardName, Medal } from '../../../../contracts/judge/contests/ceremony.ts'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { ContestRow } from '../setup/tables.ts'

const MEDALS: Medal[] = ['gold', 'silver', 'bronze']

export type MedalCounts = Pick<ContestRow, `${Medal}_medals`>

export interface GivenAward extends AwardName {
  /** Best first. Empty while nobody has earned it. */
  winners: ScoreRow[]
}

interface Named {
  id: string
}

/** Medals go by rank, so equals share the better one, and fewer of the next are left. None is given for nothing. */
export function medalOf(counts: MedalCounts, { rank, score }: Pick<ScoreRow, 'rank' | 'score'>): Medal | undefined {
  if (rank === null || score <= 0) return undefined
  let lastRank = 0
  return MEDALS.find((medal) => {
    lastRank += counts[`${medal}_medals`]
    return rank <= lastRank
  })
}

/** Every award that the contest has, from its whole scoreboard, best first. Unofficial entrants win none. */
export function giveAwards(
  counts: MedalCounts,
  problems: readonly Named[],
  groups: readonly Named[],
  rows: readonly ScoreRow[],
): GivenAward[] {
  const award = (kind: AwardName['kind'], of?: Partial<AwardName>): GivenAward => ({
    ...{ kind, problem_id: null, group_id: null, winners: [] },
    ...of,
  })
  const winner = award('winner')
  const medals = new Map(MEDALS.filter((medal) => counts[`${medal}_medals`] > 0).map((medal) => [medal, award(medal)]))
  const firsts = new Map(problems.map(({ id }) => [id, award('first_solve', { problem_id: id })]))
  const leaders = new Map(groups.map(({ id }) => [id, award('group_winner', { group_id: id })]))
  for (const row of rows) {
    for (const cell of row.cells) if (cell.is_first) firsts.get(cell.problem_id)?.winners.push(row)
    if (row.rank === null || row.score <= 0) continue
    if (row.rank === 1) winner.winners.push(row)
    const medal = medalOf(counts, row)
    if (medal) medals.get(medal)?.winners.push(row)
    for (const groupId of row.group_ids) {
      const best = leaders.get(groupId)?.winners
      if (best && (best[0]?.rank ?? row.rank) === row.rank) best.push(row)
    }
  }
  return [winner, ...medals.values(), ...firsts.values(), ...leaders.values()]
}
