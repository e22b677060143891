import type { BoardView, ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { JudgeContext } from '../../context.ts'
import { selectGroups } from '../board/entrant-store.ts'
import { readStandings } from '../board/standings.ts'
import type { ContestRow } from '../setup/tables.ts'
import { selectContestProblems } from '../store.ts'
import { type GivenAward, giveAwards } from './award-rules.ts'

/**
 * The awards as this view of the scoreboard stands. They name every problem, so the caller checks that the reader may
 * see those. Not in a transaction. Pass `standings` if the whole contest's, in this view, are at hand.
 */
export async function readAwards(
  judge: Pick<JudgeContext, 'db'>,
  contest: ContestRow,
  view: BoardView,
  standings?: readonly ScoreRow[],
): Promise<GivenAward[]> {
  const [problems, groups] = await Promise.all([
    selectContestProblems(judge.db.primary, contest.id),
    selectGroups(judge.db.primary, contest.id),
  ])
  return giveAwards(contest, problems, groups, standings ?? (await readStandings(judge, contest, view)))
}
