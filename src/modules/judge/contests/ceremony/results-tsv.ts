import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Refusal } from '../../../../contracts/errors.ts'
import type { ResultsQuery } from '../../../../contracts/judge/contests/ceremony.ts'
import { sortInSteps } from '../../../../platform/sort-in-steps.ts'
import { escapeFormula } from '../../../../platform/tabular/formulas.ts'
import type { JudgeContext } from '../../context.ts'
import { selectGroups } from '../board/entrant-store.ts'
import { readStandings } from '../board/standings.ts'
import type { ContestRow } from '../setup/tables.ts'
import { giveAwards } from './award-rules.ts'
import { type Citation, cite } from './citations.ts'
import { selectOutsideIds } from './store.ts'

const LINES_AT_ONCE = 500
const alphabet = new Intl.Collator('en-US')

/** The format has no quoting, so what would end a field, or make a spreadsheet run it or read on, is replaced. */
function toField(text: string): string {
  return escapeFormula(text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').replace(/^"/, '”'))
}

function byRankThenName(a: Citation, b: Citation): number {
  const last = Number.MAX_SAFE_INTEGER
  return (a.rank ?? last) - (b.rank ?? last) || alphabet.compare(a.row.name, b.row.name)
}

/** By the jury's scoreboard, in version 1 of the ICPC's format. */
export async function writeResultsTsv(
  judge: JudgeContext,
  contest: ContestRow,
  { ranks }: ResultsQuery,
): Promise<string> {
  if (contest.rules !== 'icpc') throw new Refusal('results_need_icpc')
  const db = judge.db.primary
  const [rows, groups] = [await readStandings(judge, contest, 'jury'), await selectGroups(db, contest.id)]
  const groupsWon = new Map<string, string[]>()
  for (const { group_id, winners } of giveAwards(contest, [], groups, rows)) {
    const group = groups.find(({ id }) => id === group_id)
    if (group) for (const { id } of winners) groupsWon.set(id, [...(groupsWon.get(id) ?? []), group.name])
  }
  const citations = await sortInSteps(cite(contest, rows, ranks), byRankThenName)
  let text = 'results\t1\n'
  for (let from = 0; from < citations.length; from += LINES_AT_ONCE) {
    const slice = citations.slice(from, from + LINES_AT_ONCE)
    const outsideIds = await selectOutsideIds(
      db,
      slice.map(({ row }) => row.id),
    )
    for (const { row, rank, award } of slice) {
      const id = toField(outsideIds.get(row.id) ?? row.id)
      const won = toField((groupsWon.get(row.id) ?? []).sort(alphabet.compare).join(', '))
      text += `${[id, rank ?? '', award, row.solved, row.penalty, row.last_solved_minute ?? 0, won].join('\t')}\n`
    }
    await yieldToOthers()
  }
  return text
}
