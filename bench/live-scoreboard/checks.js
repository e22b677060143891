import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { readStandings } from '../../dist/modules/judge/contests/board/standings.js'
import { findContest } from '../../dist/modules/judge/contests/store.js'
import { VERDICT_LIMIT_MS } from '../harness/judging.js'
import { PAGE_ROWS } from './viewer.js'

const POLL_MS = 100
/** Parsing every page would take the server's processor. */
const SHARE_PARSED = 0.05

/** The public board, worked out from the runs and without the server's sorted sets. */
export async function recompute(judge, contestId) {
  return readStandings(judge, await findContest(judge.db.primary, contestId), 'public')
}

export function requireOwnPage(bytes, { entrantId, cursor }, entrants) {
  let isRight = bytes.lastIndexOf(`"me":{"id":"${entrantId}"`) !== -1
  if (isRight && Math.random() < SHARE_PARSED) {
    const { items, total_count } = JSON.parse(bytes)
    isRight = total_count === entrants && items.length === Math.min(PAGE_ROWS, entrants - cursor)
  }
  if (!isRight) throw new Error(`A wrong page for ${entrantId} at ${cursor}: ${bytes}`)
}

async function untilNone(what, countLeft) {
  const limitAt = performance.now() + VERDICT_LIMIT_MS
  for (let left = await countLeft(); left > 0; left = await countLeft()) {
    if (performance.now() > limitAt) throw new Error(`${left} ${what}`)
    await sleep(POLL_MS)
  }
}

/** Resolves to the runs of these submissions once each has the verdict that `expected` holds for its id. */
export async function untilVerdicts(judge, contestId, expected) {
  const sent = judge.db.primary
    .selectFrom('contest_runs')
    .where('contest_id', '=', contestId)
    .where('submission_id', 'is not', null)
  let runs
  await untilNone('submissions have no verdict', async () => {
    runs = await sent.select(['submission_id', 'verdict', 'judged_at']).execute()
    return expected.size - runs.filter(({ verdict }) => verdict !== null).length
  })
  const wrong = runs.find(({ submission_id, verdict }) => verdict !== expected.get(submission_id))
  if (wrong) throw new Error(`A submission got ${wrong.verdict}, not ${expected.get(wrong.submission_id)}`)
  return runs
}

/** Resolves once the last page that each viewer fetched by itself, with its own row, equals `standings`. */
export function untilAllShow(viewers, standings) {
  const rows = new Map(standings.map((row) => [row.id, row]))
  const compared = new WeakMap()
  function isCurrent({ shown, cursor, entrantId }) {
    if (shown && !compared.has(shown)) {
      const { items, me } = JSON.parse(shown)
      compared.set(
        shown,
        isDeepStrictEqual([items, me], [standings.slice(cursor, cursor + PAGE_ROWS), rows.get(entrantId)]),
      )
    }
    return compared.get(shown)
  }
  return untilNone('viewers do not show the final board', () => viewers.filter((viewer) => !isCurrent(viewer)).length)
}
