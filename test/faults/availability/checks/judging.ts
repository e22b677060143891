import { isDeepStrictEqual } from 'node:util'
import { recompute } from '../../../harness/scoreboard-model.ts'
import { entriesOf, groupBy, indexBy, REGIONS } from '../history.ts'

/** The verdict that each source was written to get. */
const deservedVerdicts = (history) =>
  new Map(entriesOf(history, 'submit').map(({ body, deserves }) => [body.source, deserves]))

/** Every stored submission, acknowledged or not, has one judging, which is current and right. */
export function wrongVerdicts(history, state) {
  const deserved = deservedVerdicts(history)
  const judgings = groupBy(state.judgings, (judging) => judging.submission_id)
  return state.submissions.flatMap(({ id, source, judging_id, verdict }) => {
    const own = judgings.get(id) ?? []
    if (own.length !== 1) return `${id} has ${own.length} judgings`
    const [judging] = own
    if (judging.status !== 'done') return `${id} is still ${judging.status}`
    if (judging.id !== judging_id || judging.verdict !== verdict) return `${id} does not show its judging's verdict`
    return verdict === deserved.get(source) ? [] : `${id} got ${verdict}, and deserves ${deserved.get(source)}`
  })
}

/** Worked out from the submissions alone: none of the runs, places or sorted sets that the product derives from them. */
export function recomputedScoreboard(history, { contest, problems, entrants, submissions }) {
  const deserved = deservedVerdicts(history)
  const entrantOf = indexBy(entrants, (entrant) => entrant.user_id)
  const placed = indexBy(problems, (problem) => problem.problem_id)
  const runs = submissions
    .toSorted((a, b) => a.created_at - b.created_at || (a.id < b.id ? -1 : 1))
    .map(({ author_id, problem_id, created_at, source }) => ({
      entrant_id: entrantOf.get(author_id).id,
      contest_problem_id: placed.get(problem_id).id,
      submitted_at: created_at,
      verdict: deserved.get(source),
    }))
  return recompute({ contest, problems, entrants, runs, groupings: [] }, { view: 'public' })
}

export function wrongScoreboards(history, state) {
  const expected = recomputedScoreboard(history, state)
  return REGIONS.flatMap((region) => {
    const rows = state.scoreboards[region]
    return Array.from({ length: Math.max(rows.length, expected.length) }, (_, place) => place)
      .filter((place) => !isDeepStrictEqual(rows[place], expected[place]))
      .map((place) => `in ${region}, ${JSON.stringify(rows[place])} should be ${JSON.stringify(expected[place])}`)
  })
}
