import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { ContestRules } from '../../../../contracts/judge/contests/contests.ts'
import type { ScoreboardExportQuery, ScoreCell, ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import { type Cell, streamCsv } from '../../../../platform/tabular/write-csv.ts'
import type { JudgeContext } from '../../context.ts'
import type { ContestAccess } from '../access.ts'
import { readStandingsUnder } from './standings.ts'
import { requireSubject } from './subject.ts'

const ROWS_AT_ONCE = 100

const TOTALS = {
  icpc: ['solved', 'score', 'penalty', 'last_solved_minute'],
  ioi: ['solved', 'score'],
} satisfies Record<ContestRules, (keyof ScoreRow)[]>

const PER_PROBLEM = {
  icpc: ['solved_minute', 'tries', 'pending'],
  ioi: ['score', 'tries', 'pending'],
} satisfies Record<ContestRules, (keyof ScoreCell)[]>

/** The standings are read before the first byte is sent, so a failure is an error and never a short file. */
export async function exportScoreboard(
  judge: JudgeContext,
  access: ContestAccess,
  query: ScoreboardExportQuery,
): Promise<AsyncGenerator<string>> {
  const { rules, scope, problems, groups } = await requireSubject(judge, access, query)
  const rows = await readStandingsUnder(judge, rules, { contestId: access.contest.id, scope })
  const [totals, perProblem] = [TOTALS[rules.kind], PER_PROBLEM[rules.kind]]

  function toLine(row: ScoreRow): Cell[] {
    const groupNames = groups.filter(({ id }) => row.group_ids.includes(id)).map(({ name }) => name)
    const cells = problems.flatMap(({ id }) => {
      const cell = row.cells.find(({ problem_id }) => problem_id === id)
      return perProblem.map((field) => cell?.[field])
    })
    const who = [row.rank, row.name, row.organisation, groupNames.join(', '), row.is_official]
    return [...who, ...totals.map((field) => row[field]), ...cells]
  }

  async function* batches(): AsyncGenerator<Cell[][]> {
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
      yield rows.slice(start, start + ROWS_AT_ONCE).map(toLine)
      await yieldToOthers()
    }
  }

  const cellHeadings = problems.flatMap(({ label }) => perProblem.map((field) => `${label}_${field}`))
  return streamCsv(['rank', 'name', 'organisation', 'groups', 'is_official', ...totals, ...cellHeadings], batches())
}
