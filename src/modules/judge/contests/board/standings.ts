import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { BoardView, ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { sortInSteps } from '../../../../platform/sort-in-steps.ts'
import type { JudgeContext } from '../../context.ts'
import { bestFirst, countRanks, type Placed, place, type ScoringRules } from '../../scoring/index.ts'
import type { ContestRow } from '../setup/tables.ts'
import { selectContestProblems } from '../store.ts'
import { EVERYONE } from './entrant-store.ts'
import { deriveRows, entrantIdsInSlices, type OwnRow, readFirstSolves, toScoreRow } from './rows.ts'
import { rulesOf } from './rules.ts'

type Reader = Pick<JudgeContext, 'db'>

const ROWS_AT_ONCE = 2000

export async function readRules({ db }: Reader, contest: ContestRow, view: BoardView): Promise<ScoringRules> {
  return rulesOf(contest, await selectContestProblems(db.primary, contest.id), view)
}

/**
 * Every row, best first, straight from the database and in slices, so it cannot be called in a transaction. Given a
 * group of this contest, that group's own standings.
 */
export async function readStandings(
  judge: Reader,
  contest: ContestRow,
  view: BoardView,
  groupId: string = EVERYONE,
): Promise<ScoreRow[]> {
  return readStandingsUnder(judge, await readRules(judge, contest, view), { contestId: contest.id, scope: groupId })
}

export async function readStandingsUnder(
  judge: Reader,
  rules: ScoringRules,
  of: { contestId: string; scope: string },
): Promise<ScoreRow[]> {
  const db = judge.db.primary
  const placed: Placed<OwnRow>[] = []
  for await (const ids of entrantIdsInSlices(db, of)) {
    for (const row of (await deriveRows(db, rules, ids)).values()) placed.push(place(rules, row))
  }
  const firsts = await readFirstSolves(db, of.contestId, rules)
  const rankOf = countRanks()
  const rows: ScoreRow[] = []
  for (const each of await sortInSteps(placed, bestFirst)) {
    if (rows.push(toScoreRow(each.row, rankOf(each), firsts)) % ROWS_AT_ONCE === 0) await yieldToOthers()
  }
  return rows
}
