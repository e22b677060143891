import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { type Page, type PageQuery, toTime } from '../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { Activity, SolvedProblem, Solver } from '../../../contracts/judge/ranking.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { toProblemName } from '../problems/problems.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { loadProblems } from '../submissions/lists.ts'
import type { Ranking } from './ranking.ts'
import { countSolved, selectAttempts, selectSolved } from './store.ts'

const ACTIVITY_DAYS = 365
const ATTEMPTS_AT_ONCE = 500

export async function requireSolver({ directory }: JudgeContext, viewer: User, username: string): Promise<User> {
  const user = username === 'me' ? viewer : await directory.findByName(username)
  if (!user || user.isSuspended) throw new Refusal('user_not_found')
  return user
}

export async function showSolver({ db, log }: JudgeContext, ranking: Ranking, user: User): Promise<Solver> {
  const [solved, standing] = await Promise.all([
    countSolved(db.primary, [user.id]),
    ranking.standingOf(user).catch((error) => void log.warn({ err: error }, 'a profile is shown without its rank')),
  ])
  return { user: toPerson(user), solved_count: solved.get(user.id) ?? 0, rank: standing?.rank ?? null }
}

export async function listSolved(
  judge: JudgeContext,
  user: User,
  { cursor, limit }: PageQuery,
): Promise<Page<SolvedProblem>> {
  const rows = await selectSolved(judge.db.primary, user.id, idCursor(cursor) ?? '', limit + 1)
  const problems = await loadProblems(
    judge,
    rows.map((row) => row.problem_id),
  )
  return toPage(
    rows,
    limit,
    (row) => row.problem_id,
    (row) => ({ ...toProblemName(problems.get(row.problem_id) as ProblemRow), solved_at: toTime(row.solved_at) }),
  )
}

/** Returns the function that gives a moment's date there, as YYYY-MM-DD. */
function datesIn(timeZone: string): (timeMs: number) => string {
  try {
    const { format } = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' })
    return (timeMs) => format(timeMs).replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2')
  } catch {
    throw invalidFields({ field: 'time_zone', code: 'time_zone_unknown', message: 'Use a name such as Asia/Tokyo' })
  }
}

/** Counts as a problem's counters do: what has a verdict other than JE. */
export async function showActivity({ db, clock }: JudgeContext, user: User, timeZone: string): Promise<Activity> {
  const dateOf = datesIn(timeZone)
  const firstDayMs = Date.parse(dateOf(clock.now())) - (ACTIVITY_DAYS - 1) * DAY_MS
  const days = Array.from({ length: ACTIVITY_DAYS }, (_, index) => ({
    date: toTime(firstDayMs + index * DAY_MS).slice(0, 10),
    submission_count: 0,
    accepted_count: 0,
  }))
  // No zone is a whole day ahead of UTC.
  for (let after: string | undefined = firstIdAt(firstDayMs - DAY_MS); after; await yieldToOthers()) {
    const attempts = await selectAttempts(db.primary, user.id, after, ATTEMPTS_AT_ONCE)
    for (const { verdict, created_at } of attempts) {
      const day = days[(Date.parse(dateOf(created_at)) - firstDayMs) / DAY_MS]
      if (!day || verdict === null || verdict === 'JE') continue
      day.submission_count++
      if (verdict === 'AC') day.accepted_count++
    }
    after = attempts[ATTEMPTS_AT_ONCE - 1]?.id
  }
  return { days }
}
