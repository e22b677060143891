import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Page, toTimeOrNull } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Balloon, BalloonQuery, BalloonStep, Rooms } from '../../../../contracts/judge/contests/desk.ts'
import { isId } from '../../../../platform/ids.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import { loadPeople } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { isStaff, maySeeProblemNames, requireStaff } from '../access.ts'
import { readFirstSolves } from '../board/rows.ts'
import { rulesOf } from '../board/rules.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findEntrant, selectContestProblems } from '../store.ts'
import {
  type BalloonKey,
  deleteBalloon,
  findOpeningRunId,
  findRunAhead,
  type Place,
  putBalloon,
  type RunKey,
  type Solve,
  type Span,
  selectBalloonsOf,
  selectRooms,
  selectSeats,
  selectSolvesOf,
  selectTouched,
  selectUndelivered,
} from './balloon-store.ts'

const RUNS_AT_ONCE = 2000

/** A balloon crosses the room in full view, so the queue is the public board's, whoever reads it. */
function spanOf(contest: ContestRow): Span {
  const { startsAtMs, endsAtMs, frozenFromMs } = rulesOf(contest, [], 'public')
  return { contestId: contest.id, fromMs: startsAtMs, untilMs: Math.min(endsAtMs, frozenFromMs ?? endsAtMs) }
}

const isSame = (a: BalloonKey, b: BalloonKey): boolean =>
  a.entrant_id === b.entrant_id && a.contest_problem_id === b.contest_problem_id

async function describeBalloons(judge: JudgeContext, contest: ContestRow, keys: BalloonKey[]): Promise<Balloon[]> {
  if (keys.length === 0) return []
  const db = judge.db.primary
  const span = spanOf(contest)
  const entrantIds = [...new Set(keys.map((key) => key.entrant_id))]
  const problems = await selectContestProblems(db, contest.id)
  const [entrants, solves, touched, firsts, openingRunId] = await Promise.all([
    selectSeats(db, entrantIds),
    selectSolvesOf(db, span, entrantIds),
    selectBalloonsOf(db, entrantIds),
    readFirstSolves(db, contest.id, rulesOf(contest, problems, 'public')),
    findOpeningRunId(db, span),
  ])
  const personOf = await loadPeople(
    judge.directory,
    touched.map((row) => row.runner_id),
  )
  const problemOf = new Map(problems.map((problem) => [problem.id, problem]))
  return keys.flatMap((key) => {
    const entrant = entrants.find(({ id }) => id === key.entrant_id)
    const problem = problemOf.get(key.contest_problem_id)
    if (!entrant || !problem) return []
    const solve = solves.find((each) => isSame(each, key))
    const row = touched.find((each) => isSame(each, key))
    return {
      ...{ entrant, problem, state: row?.state ?? 'waiting', runner: personOf(row?.runner_id ?? null) },
      solved_at: toTimeOrNull(solve?.submitted_at ?? null),
      is_first_for_problem: firsts.some(({ runId }) => runId === solve?.id),
      is_first_in_contest: solve !== undefined && solve.id === openingRunId,
      earned: solves
        .filter((each) => each.entrant_id === entrant.id)
        .flatMap((each) => problemOf.get(each.contest_problem_id) ?? []),
    }
  })
}

/** Looks through the runs a slice at a time, since few of a large contest's may match. */
async function readUndelivered(
  { db }: JudgeContext,
  span: Span,
  place: Place,
  from: RunKey | undefined,
  wanted: number,
): Promise<Solve[]> {
  const found: Solve[] = []
  for (let after = from; ; await nextTurn()) {
    const upTo = await findRunAhead(db.primary, span.contestId, after, RUNS_AT_ONCE)
    found.push(...(await selectUndelivered(db.primary, span, { ...place, after, upTo, limit: wanted - found.length })))
    if (!upTo || upTo.submitted_at >= span.untilMs || found.length === wanted) return found
    after = upTo
  }
}

async function selectKeys(judge: JudgeContext, span: Span, query: BalloonQuery): Promise<Page<BalloonKey>> {
  const { show, cursor, limit } = query
  const [time = '', id = '', contest_problem_id = ''] = cursor?.split('.') ?? []
  if (cursor && !(/^\d{1,15}$/.test(time) && isId(id) && (show === 'open' || isId(contest_problem_id))))
    throw badCursor()
  if (show === 'open') {
    const solves = await readUndelivered(
      judge,
      span,
      query,
      cursor ? { submitted_at: Number(time), id } : undefined,
      limit + 1,
    )
    return toPage(
      solves,
      limit,
      (solve) => `${solve.submitted_at}.${solve.id}`,
      (solve) => solve,
    )
  }
  const before = cursor ? { changed_at: Number(time), entrant_id: id, contest_problem_id } : undefined
  const touched = await selectTouched(judge.db.primary, span, {
    ...query,
    before,
    isDue: show === 'delivered',
    limit: limit + 1,
  })
  return toPage(
    touched,
    limit,
    (key) => `${key.changed_at}.${key.entrant_id}.${key.contest_problem_id}`,
    (key) => key,
  )
}

export async function listBalloons(
  judge: JudgeContext,
  user: User,
  id: string,
  query: BalloonQuery,
): Promise<Page<Balloon>> {
  const access = await requireStaff(judge, user, id, 'runner')
  if (!maySeeProblemNames(access)) return { items: [], next_cursor: null }
  const page = await selectKeys(judge, spanOf(access.contest), query)
  return { ...page, items: await describeBalloons(judge, access.contest, page.items) }
}

export async function listRooms(judge: JudgeContext, user: User, id: string): Promise<Rooms> {
  await requireStaff(judge, user, id, 'runner')
  const rooms = await selectRooms(judge.db.primary, id)
  return { rooms: rooms.sort(new Intl.Collator('en', { numeric: true }).compare) }
}

/** A balloon is its runner's until they or the jury let go of it. Anyone may clear one that is no longer due. */
export async function moveBalloon(
  judge: JudgeContext,
  user: User,
  { id, entrant_id, problem_id }: { id: string; entrant_id: string; problem_id: string },
  state: BalloonStep,
): Promise<void> {
  const access = await requireStaff(judge, user, id, 'runner')
  const isJury = isStaff(access, 'judge')
  const key = { entrant_id, contest_problem_id: problem_id }
  await judge.db.transaction(async (tx) => {
    if ((await findEntrant(tx, entrant_id))?.contest_id !== id) throw new Refusal('balloon_not_found')
    const isDue = (await selectSolvesOf(tx, spanOf(access.contest), [entrant_id])).some((solve) => isSame(solve, key))
    if (state === 'waiting') {
      await deleteBalloon(tx, key, isJury || !isDue ? undefined : user.id)
      if ((await selectBalloonsOf(tx, [entrant_id])).some((row) => isSame(row, key))) throw new Refusal('balloon_taken')
    } else {
      if (!isDue) throw new Refusal('balloon_not_found')
      const row = { ...key, contest_id: id, state, runner_id: user.id, changed_at: judge.clock.now() }
      if (!(await putBalloon(tx, row, { overrules: isJury && state === 'delivered' })))
        throw new Refusal('balloon_taken')
    }
    await judge.contestTopics.staff.publishOnCommit(tx, id, { kind: 'balloons' })
  })
}
