import { setImmediate as nextTurn } from 'node:timers/promises'
import { Refusal } from '../../../../../contracts/errors.ts'
import type { ClicsScoreRow } from '../../../../../contracts/judge/contests/clics-api.ts'
import type { ScoreRow } from '../../../../../contracts/judge/contests/scoreboard.ts'
import { MINUTE_MS } from '../../../../../platform/clock.ts'
import { type ScoredRun, type ScoringRules, scoreCell } from '../../../scoring/index.ts'
import { ENTRANTS_AT_ONCE, readRuns } from '../../board/rows.ts'
import { rulesOf } from '../../board/rules.ts'
import { readStandings } from '../../board/standings.ts'
import type { ContestProblemRow } from '../../setup/tables.ts'
import { selectContestProblems } from '../../store.ts'
import { type Clics, clicsId, type View } from '../view.ts'
import { findRowId, selectNames } from './store.ts'

type Cell = ClicsScoreRow['problems'][number]

/** The minute of the run that first gave this score. A score never falls, so the search halves. */
function minuteOfScore(rules: ScoringRules, problem: ContestProblemRow, allRuns: ScoredRun[], score: number): number {
  const runs = allRuns.filter(({ problemId }) => problemId === problem.id)
  let [low, high] = [0, runs.length - 1]
  while (low < high) {
    const middle = (low + high) >> 1
    if (scoreCell(rules, problem, runs.slice(0, middle + 1)).score >= score) high = middle
    else low = middle + 1
  }
  return Math.max(0, Math.floor(((runs[low]?.submittedAtMs ?? 0) - rules.startsAtMs) / MINUTE_MS))
}

function toCell(rules: ScoringRules, problem: ContestProblemRow, row: ScoreRow, runs: ScoredRun[]): Cell {
  const cell = row.cells.find(({ problem_id }) => problem_id === problem.id)
  const { tries = 0, pending = 0, solved_minute = null, score = 0 } = cell ?? {}
  return {
    ...{ problem_id: clicsId(problem), num_judged: tries, num_pending: pending },
    ...(rules.kind === 'icpc'
      ? { solved: solved_minute !== null, ...(solved_minute !== null && { time: solved_minute }) }
      : { score, ...(score > 0 && { time: minuteOfScore(rules, problem, runs, score) }) }),
  }
}

function toScore(
  { kind }: ScoringRules,
  { solved, penalty, score, last_solved_minute }: ScoreRow,
): ClicsScoreRow['score'] {
  if (kind === 'ioi') return { score }
  return { num_solved: solved, total_time: penalty, ...(last_solved_minute !== null && { time: last_solved_minute }) }
}

/** The ranked rows, best first, in slices. */
export async function readScoreRows(
  clics: Clics,
  view: View,
  group?: string,
): Promise<AsyncGenerator<ClicsScoreRow[]>> {
  const db = clics.db.primary
  const { contest } = view
  const groupId = group && (await findRowId(db, 'contest_groups', contest.id, group))
  if (group && !groupId) throw new Refusal('bad_request', 'group_id: the contest has no such group')
  const boardView = view.isJury ? 'jury' : 'public'
  const problems = view.seesProblems ? await selectContestProblems(db, contest.id) : []
  const rules = rulesOf(contest, problems, boardView)
  const standings = await readStandings(clics, contest, boardView, groupId)

  async function* slices(): AsyncGenerator<ClicsScoreRow[]> {
    for (let from = 0; from < standings.length; from += ENTRANTS_AT_ONCE, await nextTurn()) {
      const rows = standings.slice(from, from + ENTRANTS_AT_ONCE)
      const ids = rows.map(({ id }) => id)
      const names = await selectNames(db, 'contest_entrants', ids)
      const runs = rules.kind === 'ioi' ? await readRuns(db, ids.toSorted()) : undefined
      yield rows.flatMap((row) => {
        const team_id = names.get(row.id)
        if (row.rank === null || !team_id) return []
        const cells = problems.map((problem) => toCell(rules, problem, row, runs?.get(row.id) ?? []))
        return { rank: row.rank, team_id, score: toScore(rules, row), problems: cells }
      })
    }
  }
  return slices()
}
