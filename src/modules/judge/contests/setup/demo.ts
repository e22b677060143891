import type { Verdict } from '../../../../contracts/verdicts.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import type { JudgeContext } from '../../context.ts'
import { contestChanged, entrantsChanged, runChanged } from '../changes.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import { insertEntrants } from '../entrants/bulk-store.ts'
import { newEntrantRow } from '../entrants/new-entrants.ts'
import { scheduleEnding } from './ending.ts'
import { newContestRow } from './new-contest.ts'
import { type Place, replacePlaces } from './problem-store.ts'
import { insertContestIfFree, insertSampleRuns } from './store.ts'

/** Fixed, so that the primary key keeps it from being added twice. */
const SAMPLE_ID = '0000000samplecontest'
const COLORS = ['#e03131', '#1c7ed6', '#fab005', '#2f9e44']

const DESCRIPTION = `A contest to try things in. Open **Problems** and submit a solution: that enters you, and your row \
appears on the **Scoreboard**. Admins organise every contest, so compete with an ordinary account.

The sample teams and their verdicts are made up, so their runs have no source.`

/** Each run is a problem's label, the minute and the verdict. */
const TEAMS: Record<string, [string, number, Verdict][]> = {
  'Sample team Maple': [
    ['A', 4, 'AC'],
    ['B', 17, 'WA'],
    ['B', 23, 'AC'],
    ['C', 61, 'AC'],
    ['D', 104, 'TLE'],
  ],
  'Sample team Cedar': [
    ['A', 6, 'AC'],
    ['B', 15, 'AC'],
    ['C', 48, 'RE'],
    ['C', 70, 'WA'],
  ],
  'Sample team Birch': [
    ['A', 9, 'CE'],
    ['A', 11, 'AC'],
    ['D', 88, 'WA'],
  ],
}

/** A public contest that began two hours ago and runs for a week. Returns 1 unless it was there already. */
export function addDemoContest(judge: JudgeContext, problems: { id: string; title: string }[]): Promise<number> {
  const starts_at = Math.floor(judge.clock.now() / MINUTE_MS) * MINUTE_MS - 2 * HOUR_MS
  const contest = newContestRow(judge, {
    ...{ id: SAMPLE_ID, title: 'Sample contest', description: DESCRIPTION, is_published: 1 },
    ...{ starts_at, ends_at: starts_at + 7 * DAY_MS, gold_medals: 1, silver_medals: 1, bronze_medals: 1 },
  })
  const places = problems.map(
    ({ id, title }, position): Place => ({
      ...{ id: judge.newId(), contest_id: contest.id, problem_id: id, external_id: null, position, title },
      ...{ label: String.fromCharCode(65 + position), color: COLORS[position] ?? null, weight: 1, is_borrowed: 1 },
    }),
  )
  const entrants = Object.keys(TEAMS).map((name) => newEntrantRow(judge, { contest_id: contest.id, name }))
  const runs = entrants.flatMap((entrant) =>
    places.flatMap((place) =>
      (TEAMS[entrant.name] ?? [])
        .filter(([label]) => label === place.label)
        .map(
          ([, minute, verdict]): ContestRunRow => ({
            ...{ id: judge.newId(), contest_id: contest.id, entrant_id: entrant.id, contest_problem_id: place.id },
            ...{ submission_id: null, external_id: null, language: 'cpp', verdict, share: verdict === 'AC' ? 1 : 0 },
            ...{ submitted_at: starts_at + minute * MINUTE_MS, judged_at: starts_at + minute * MINUTE_MS },
            ...{ subtask_shares: null, is_overridden: 0, is_ignored: 0 },
          }),
        ),
    ),
  )
  return judge.db.transaction(async (tx) => {
    if (!(await insertContestIfFree(tx, contest))) return 0
    await replacePlaces(tx, contest.id, places, [])
    await insertEntrants(tx, entrants)
    await insertSampleRuns(tx, runs)
    await contestChanged(judge, tx, contest.id, { rerank: true })
    await entrantsChanged(
      judge,
      tx,
      contest.id,
      entrants.map(({ id }) => id),
    )
    for (const run of runs) {
      await runChanged(judge, tx, contest, run, 'sent')
      await runChanged(judge, tx, contest, run, 'judged')
    }
    await scheduleEnding(judge, tx, contest)
    return 1
  })
}
