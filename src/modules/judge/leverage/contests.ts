import {
  MAX_CONTEST_MINUTES,
  MAX_CONTEST_PROBLEMS,
  MAX_ENTRANTS,
  MAX_ICPC_WEIGHT,
  MAX_IOI_WEIGHT,
  MAX_PENALTY_MINUTES,
} from '../../../contracts/judge/contests/contests.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { contestChanged } from '../contests/changes.ts'
import { logChanges } from '../contests/clics/change-log.ts'
import { colorOf } from '../contests/clics/importing/plan-contest.ts'
import { newEntrantRow } from '../contests/entrants/new-entrants.ts'
import type { EntrantRow } from '../contests/entrants/tables.ts'
import { scheduleEnding } from '../contests/setup/ending.ts'
import { newContestRow } from '../contests/setup/new-contest.ts'
import type { ContestProblemRow, ContestRow } from '../contests/setup/tables.ts'
import { findContest } from '../contests/store.ts'
import { labelAt } from '../problems/placing.ts'
import { allowedLanguages } from './codes.ts'
import { carry, idOf, inGroups, type Move, timeOf, walk, within } from './move.ts'
import type { Problems } from './problems.ts'
import type { Row } from './schema.ts'
import { selectContestParts } from './store.ts'
import { FULL_SCORE } from './tasks.ts'
import type { People } from './users.ts'

export interface CarriedContest {
  contest: ContestRow
  /** By our problem's id. */
  placeIds: Map<string, string>
  /** By our user's id. */
  entrantIds: Map<string, string>
}

/** By Leverage's id. */
export type Contests = Map<number, CarriedContest>

/** A string says why we can hold no such contest. */
function planContest(move: Move, row: Row<'contest'>, note: (text: string) => void): ContestRow | string {
  const [starts_at, ends_at] = [timeOf(move, row.startTime), timeOf(move, row.endTime)]
  if (!starts_at || !ends_at || ends_at <= starts_at) return 'it does not end after its start'
  if (ends_at - starts_at > MAX_CONTEST_MINUTES * MINUTE_MS) return 'it is longer than 31 days'

  const isInSeconds = row.penalty > MAX_PENALTY_MINUTES
  const penalty_minutes = within(isInSeconds ? row.penalty / 60 : row.penalty, 0, MAX_PENALTY_MINUTES)
  if (isInSeconds) note(`its penalty of ${row.penalty} is taken for seconds`)

  const freezeMs = row.fullyFreeze ? ends_at - starts_at : row.freezeTime * MINUTE_MS
  const freezes_at = freezeMs > 0 ? Math.max(starts_at, ends_at - freezeMs) : null
  const thawsAt = ends_at + Math.max(0, row.freezeTimeAfterEnd) * MINUTE_MS
  const isThawed = freezes_at !== null && !row.fullyFreeze && thawsAt <= move.judge.clock.now()
  if (freezes_at !== null && !isThawed) note('its submissions count on the site once an organiser has thawed it')

  const created_at = timeOf(move, row.createdAt) ?? starts_at
  return newContestRow(move.judge, {
    ...{ id: idOf('contest', row.id, created_at), title: row.name || `Contest ${row.id}`, created_at },
    description: [row.description, row.notification].filter((text) => text.trim()).join('\n\n'),
    ...{ starts_at, ends_at, freezes_at, thawed_at: isThawed ? thawsAt : null, penalty_minutes },
    rules: row.scoreByPoint ? 'ioi' : 'icpc',
    ioi_scoring: 'best_submission',
    entry: row.openForRegistration ? 'registration' : row.public ? 'public' : 'invitation',
    ...{ is_published: 1, opens_for_practice: 0, languages: allowedLanguages(row.enabledLanguageJSON) },
  })
}

function planPlaces(contest: ContestRow, rows: Row<'contest_problem'>[], problems: Problems): ContestProblemRow[] {
  const labels = new Set(rows.map(({ label }) => label.toUpperCase()))
  const keepsLabels = labels.size === rows.length && [...labels].every((label) => /^[A-Z\d]$/.test(label))
  return rows
    .toSorted(
      (a, b) =>
        (a.label || '~').toUpperCase().charCodeAt(0) - (b.label || '~').toUpperCase().charCodeAt(0) ||
        a.problemId - b.problemId,
    )
    .map(({ problemId, label, color, weight }, position) => ({
      ...{ id: idOf(`place ${contest.id}`, problemId, contest.created_at), contest_id: contest.id, position },
      ...{ problem_id: problems.get(problemId)?.id ?? null, title: problems.get(problemId)?.title ?? '' },
      ...{ external_id: null, label: keepsLabels ? label.toUpperCase() : labelAt(position), color: colorOf(color) },
      weight:
        contest.rules === 'ioi' ? within(weight * FULL_SCORE, 1, MAX_IOI_WEIGHT) : within(weight, 1, MAX_ICPC_WEIGHT),
    }))
}

async function carryContest(
  move: Move,
  { row, isNew }: { row: Row<'contest'>; isNew: boolean },
  people: People,
  problems: Problems,
): Promise<CarriedContest | string> {
  const { judge, source, tally } = move
  const note = (text: string): void => tally.remark('contest_changed', `${row.name}: ${text}`)
  const contest = planContest(move, row, note)
  if (typeof contest === 'string') return contest
  const [listed, entered] = [
    await source.where('contest_problem', 'contestId', [row.id]),
    await source.where('contest_user', 'contestId', [row.id]),
  ]
  if (listed.length > MAX_CONTEST_PROBLEMS) return `it has more than ${MAX_CONTEST_PROBLEMS} problems`
  if (entered.length > MAX_ENTRANTS) return `it has more than ${MAX_ENTRANTS} entrants`

  const found = listed.filter(({ problemId }) => problems.has(problemId))
  for (const { problemId } of listed.filter((each) => !found.includes(each))) {
    tally.remark('orphan', `contest_problem ${row.id}, ${problemId}`)
  }
  const places = planPlaces(contest, found, problems)
  if (places.some(({ label }) => !found.some((each) => each.label.toUpperCase() === label))) {
    note('its problems are labelled anew from A')
  }
  const entrants: [userId: string, entrant: EntrantRow][] = []
  for (const { userId, room, seat, wildcard } of entered) {
    const person = people.get(userId)
    if (!person) {
      tally.remark('orphan', `contest_user ${row.id}, ${userId}`)
      continue
    }
    const entrant = newEntrantRow(judge, {
      ...{ id: idOf(`entrant ${contest.id}`, userId, contest.created_at), contest_id: contest.id, room, seat },
      ...{ name: person.displayName || person.username, is_official: wildcard ? 0 : 1, created_at: contest.created_at },
    })
    entrants.push([person.id, entrant])
  }

  await carry(move, 'contest', isNew ? [row.id] : [], async (tx) => {
    await tx.insertInto('contests').values(contest).execute()
    if (places.length > 0) await tx.insertInto('contest_problems').values(places).execute()
    for (const group of inGroups(entrants)) {
      const members = group.map(([user_id, { id }]) => ({ contest_id: contest.id, user_id, entrant_id: id }))
      await tx
        .insertInto('contest_entrants')
        .values(group.map(([, entrant]) => entrant))
        .execute()
      await tx.insertInto('contest_members').values(members).execute()
      await logChanges(
        tx,
        contest.id,
        'entrant',
        members.map(({ entrant_id }) => entrant_id),
      )
    }
    if (contest.ends_at > judge.clock.now()) await scheduleEnding(judge, tx, contest)
    await contestChanged(judge, tx, contest.id, { rerank: true })
  })
  // Its organiser may have changed it since an earlier run.
  const stored = await findContest(judge.db.primary, contest.id)
  if (!stored && !isNew) return 'it was deleted here'
  tally.carry('contest', isNew)
  tally.carry('contest_problem', isNew, places.length)
  if (!stored) {
    tally.carry('contest_user', isNew, entrants.length)
    const placeIds = new Map(places.map(({ problem_id, id }) => [problem_id ?? '', id]))
    return { contest, placeIds, entrantIds: new Map(entrants.map(([userId, { id }]) => [userId, id])) }
  }
  const [placeIds, entrantIds] = await selectContestParts(judge.db.primary, contest.id)
  tally.carry('contest_user', isNew, entrants.filter(([userId]) => entrantIds.has(userId)).length)
  return { contest: stored, placeIds, entrantIds }
}

export async function carryContests(move: Move, people: People, problems: Problems): Promise<Contests> {
  const contests: Contests = new Map()
  for await (const slice of walk(move, 'contest', 1)) {
    for (const each of slice) {
      const carried = await carryContest(move, each, people, problems)
      if (typeof carried === 'string') move.tally.remark('contest_left', `${each.row.name}: ${carried}`)
      else contests.set(each.row.id, carried)
    }
  }
  return contests
}
