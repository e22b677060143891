import { contestChanged } from '../../dist/modules/judge/contests/changes.js'
import { newEntrantRow } from '../../dist/modules/judge/contests/entrants/new-entrants.js'
import { newContestRow } from '../../dist/modules/judge/contests/setup/new-contest.js'

const PROBLEMS = 12
const MINUTE_MS = 60_000
const LENGTH_MS = 300 * MINUTE_MS
const ROWS_PER_QUERY = 500
const VERDICTS = ['AC', 'AC', 'AC', 'WA', 'WA', 'WA', 'WA', 'TLE', 'RE', 'CE']

export async function insertAll(tx, table, rows) {
  for (let start = 0; start < rows.length; start += ROWS_PER_QUERY) {
    await tx
      .insertInto(table)
      .values(rows.slice(start, start + ROWS_PER_QUERY))
      .execute()
  }
}

/** An ICPC contest in its last, frozen minute. Its runs are stored in the order of their times, as real ones are. */
export async function seedContest(judge, size, random) {
  const { newId } = judge
  const any = (list) => list[Math.floor(random() * list.length)]
  const starts_at = Date.now() - LENGTH_MS + MINUTE_MS
  const times = { starts_at, freezes_at: starts_at + 0.8 * LENGTH_MS, ends_at: starts_at + LENGTH_MS }
  const contest = newContestRow(judge, { title: 'Benchmark', is_published: 1, ...times })
  const contest_id = contest.id
  const problems = Array.from({ length: PROBLEMS }, (_, position) => ({
    ...{ id: newId(), contest_id, position, weight: 1 },
    ...{ label: String.fromCharCode(65 + position), title: `Problem ${position + 1}` },
  }))
  const entrants = Array.from({ length: size.entrants }, (_, number) =>
    newEntrantRow(judge, { contest_id, name: `Team ${number}`, is_official: Number(number % 20 > 0) }),
  )
  const runs = Array.from({ length: size.runs }, (_, number) => ({
    ...{ id: newId(), contest_id, entrant_id: any(entrants).id, contest_problem_id: any(problems).id },
    submitted_at: starts_at + Math.floor((number / size.runs) * (LENGTH_MS - MINUTE_MS)),
    ...{ language: 'cpp', verdict: any(VERDICTS), is_overridden: 0, is_ignored: 0 },
  }))
  await judge.db.transaction(async (tx) => {
    await insertAll(tx, 'contests', [contest])
    await insertAll(tx, 'contest_problems', problems)
    await insertAll(tx, 'contest_entrants', entrants)
    await insertAll(tx, 'contest_runs', runs)
    await contestChanged(judge, tx, contest_id, { rerank: true })
  })
  const runIds = runs.map(({ id }) => id)
  return { id: contest_id, anyVerdict: () => ({ runId: any(runIds), verdict: any(VERDICTS) }) }
}
