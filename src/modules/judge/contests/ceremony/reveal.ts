import { createHash } from 'node:crypto'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { Refusal } from '../../../../contracts/errors.ts'
import {
  type AwardName,
  MAX_REVEALED_CELLS,
  MAX_REVEALED_ENTRANTS,
  type Reveal,
  type RevealQuery,
  type RevealStep,
} from '../../../../contracts/judge/contests/ceremony.ts'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { JudgeContext } from '../../context.ts'
import { type ScoringRules, scoreRuns } from '../../scoring/index.ts'
import type { ContestAccess } from '../access.ts'
import { ENTRANTS_AT_ONCE, readFirstSolves, readRuns, toScoreRow } from '../board/rows.ts'
import { readStandings } from '../board/standings.ts'
import { requireSubject } from '../board/subject.ts'
import { isFrozenAt, phaseOf } from '../phases.ts'
import type { ContestRow } from '../setup/tables.ts'
import { type GivenAward, giveAwards } from './award-rules.ts'
import { type Finalist, revealSteps, startingRows } from './reveal-steps.ts'

const ITEMS_AT_ONCE = 100
const NO_MEDALS = { gold_medals: 0, silver_medals: 0, bronze_medals: 0 }

/** The best, as many as one answer and one page can hold. */
function shortlist(standings: readonly ScoreRow[]): ScoreRow[] {
  let cells = 0
  return standings.slice(0, MAX_REVEALED_ENTRANTS).filter((row) => {
    cells += row.cells.length
    return cells <= MAX_REVEALED_CELLS
  })
}

function byWinner(awards: readonly GivenAward[]): Map<string, AwardName[]> {
  const won = new Map<string, AwardName[]>()
  for (const { winners, ...name } of awards) {
    for (const { id } of winners.slice(0, MAX_REVEALED_ENTRANTS)) won.set(id, [...(won.get(id) ?? []), name])
  }
  return won
}

/** Both of an entrant's rows come from one reading of its runs, so the final one is never the worse. */
async function readFinalists(
  { db }: JudgeContext,
  contest: ContestRow,
  rules: ScoringRules,
  rows: readonly ScoreRow[],
  won: ReadonlyMap<string, AwardName[]>,
): Promise<Finalist[]> {
  const frozenRules = { ...rules, frozenFromMs: contest.freezes_at }
  const frozenFirsts = await readFirstSolves(db.primary, contest.id, frozenRules)
  const finalFirsts = await readFirstSolves(db.primary, contest.id, rules)
  const finalists: Finalist[] = []
  for (let from = 0; from < rows.length; from += ENTRANTS_AT_ONCE) {
    const slice = rows.slice(from, from + ENTRANTS_AT_ONCE)
    const runs = await readRuns(
      db.primary,
      slice.map(({ id }) => id),
    )
    for (const row of slice) {
      const own = runs.get(row.id) ?? []
      finalists.push({
        frozen: toScoreRow({ ...row, ...scoreRuns(frozenRules, own) }, null, frozenFirsts),
        final: toScoreRow({ ...row, ...scoreRuns(rules, own) }, null, finalFirsts),
        awards: won.get(row.id) ?? [],
      })
      await yieldToOthers()
    }
  }
  return finalists
}

/** It changes nothing. Until the thaw only the jury may read it; afterwards anyone may play it again. */
export async function readReveal(judge: JudgeContext, access: ContestAccess, query: RevealQuery): Promise<Reveal> {
  const { contest, nowMs } = access
  if (phaseOf(contest, nowMs) !== 'ended') throw new Refusal('contest_not_ended')
  const view = isFrozenAt(contest, nowMs) ? 'jury' : 'public'
  const { rules, scope, problems, groups } = await requireSubject(judge, access, { ...query, view })
  const standings = await readStandings(judge, contest, view, scope)
  const group = groups.find(({ id }) => id === scope)
  // A group's own ceremony gives away no place in the whole contest.
  const awards = group
    ? giveAwards(NO_MEDALS, problems, [group], standings).filter(({ kind }) => kind !== 'winner')
    : giveAwards(contest, problems, groups, standings)
  const finalists = await readFinalists(judge, contest, rules, shortlist(standings), byWinner(awards))
  const steps: RevealStep[] = []
  const hash = createHash('sha256')
  for (const step of revealSteps(rules, finalists)) {
    hash.update(JSON.stringify(step))
    if (steps.push(step) % ITEMS_AT_ONCE === 0) await yieldToOthers()
  }
  const [rows, digest] = [startingRows(rules, finalists), hash.digest('base64url')]
  const pending_count = finalists.flatMap(({ final }) => final.cells).reduce((sum, { pending }) => sum + pending, 0)
  return { rows, steps, digest, problems, groups, total_count: standings.length, pending_count }
}

/** Its JSON, in slices: the largest has nearly two megabytes. */
export async function* writeReveal({ rows, steps, ...about }: Reveal): AsyncGenerator<string> {
  yield JSON.stringify(about).slice(0, -1)
  for (const [name, items] of Object.entries({ rows, steps })) {
    yield `,"${name}":[`
    for (let from = 0; from < items.length; from += ITEMS_AT_ONCE) {
      yield (from > 0 ? ',' : '') + JSON.stringify(items.slice(from, from + ITEMS_AT_ONCE)).slice(1, -1)
      await yieldToOthers()
    }
    yield ']'
  }
  yield '}'
}
