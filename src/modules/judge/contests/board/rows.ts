import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { ScoreRow } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { type Score, type ScoredRun, type ScoringRules, scoreRuns } from '../../scoring/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ShownEntrant, selectEntrantIds, selectShownEntrants } from './entrant-store.ts'
import { toScoredRun } from './rules.ts'
import { selectFirstSolves, selectLaterRuns, selectRunsOfEntrants } from './run-store.ts'

type Db = Sql<JudgeTables>

export const ENTRANTS_AT_ONCE = 50
export const RUNS_AT_ONCE = 1000

/** All of a scoreboard's row that does not depend on the other entrants. */
export type OwnRow = ShownEntrant & Score

export interface FirstSolve {
  /** Its place in the contest. */
  problemId: string
  entrantId: string
  runId: string
}

/** Hidden and disqualified entrants are among them. */
export async function* entrantIdsInSlices(
  db: Db,
  of: { contestId: string; scope: string },
  size: number = ENTRANTS_AT_ONCE,
): AsyncGenerator<string[]> {
  for (let after: string | undefined = ''; after !== undefined; await yieldToOthers()) {
    const ids = await selectEntrantIds(db, of, after, size)
    if (ids.length > 0) yield ids
    after = ids[size - 1]
  }
}

/** The runs that count, by entrant. However many one has sent, no query reads more than `RUNS_AT_ONCE`. */
export async function readRuns(db: Db, entrantIds: string[]): Promise<Map<string, ScoredRun[]>> {
  const runs = new Map<string, ScoredRun[]>(entrantIds.map((id) => [id, []]))
  const limit = RUNS_AT_ONCE
  for (let left = entrantIds; left.length > 0; ) {
    let slice = await selectRunsOfEntrants(db, { entrantIds: left, limit })
    const cutShort = slice[limit - 1]?.entrant_id
    for (;;) {
      for (const run of slice) runs.get(run.entrant_id)?.push(toScoredRun(run))
      const last = slice[limit - 1]
      if (!last) break
      await yieldToOthers()
      slice = await selectLaterRuns(db, { ...last, limit })
    }
    left = cutShort === undefined ? [] : left.filter((id) => id > cutShort)
  }
  return runs
}

/** Derived from the runs each time, never by adding to a counter. Whoever is on no scoreboard is left out. */
export async function deriveRows(db: Db, rules: ScoringRules, entrantIds: string[]): Promise<Map<string, OwnRow>> {
  const entrants = await selectShownEntrants(db, entrantIds)
  const runs = await readRuns(
    db,
    entrants.map(({ id }) => id),
  )
  const rows = new Map<string, OwnRow>()
  let sinceYield = 0
  for (const entrant of entrants) {
    const own = runs.get(entrant.id) ?? []
    rows.set(entrant.id, { ...entrant, ...scoreRuns(rules, own) })
    sinceYield += own.length
    if (sinceYield < 5 * RUNS_AT_ONCE) continue
    sinceYield = 0
    await yieldToOthers()
  }
  return rows
}

/** Only official entrants who are on the scoreboard can be first, and never by a frozen run. */
export async function readFirstSolves(db: Db, contestId: string, rules: ScoringRules): Promise<FirstSolve[]> {
  const untilMs = Math.min(rules.endsAtMs, rules.frozenFromMs ?? rules.endsAtMs)
  const problems = await selectFirstSolves(db, { contestId, fromMs: rules.startsAtMs, untilMs })
  return problems.filter((problem): problem is FirstSolve => problem.runId !== null)
}

export function toScoreRow(row: OwnRow, rank: number | null, firsts: readonly FirstSolve[]): ScoreRow {
  const firstAt = firsts.filter(({ entrantId }) => entrantId === row.id).map(({ problemId }) => problemId)
  const cells = row.cells.map((cell) => ({
    ...cell,
    is_first: cell.solved_minute !== null && firstAt.includes(cell.problem_id),
  }))
  return { ...row, rank, cells }
}
