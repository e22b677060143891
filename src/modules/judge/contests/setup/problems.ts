import { Refusal } from '../../../../contracts/errors.ts'
import { MAX_ICPC_WEIGHT } from '../../../../contracts/judge/contests/contests.ts'
import type { ContestSetup, ProblemPlacement } from '../../../../contracts/judge/contests/setup.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { canManage, isRecalled } from '../../problems/access.ts'
import { holdAddable, labelAt, placementFault, requireNextPlace } from '../../problems/placing.ts'
import { findProblems } from '../../problems/store.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { ownsContest, requireStaff, requireUnfinalized } from '../access.ts'
import { contestChanged } from '../changes.ts'
import { logChanges } from '../clics/change-log.ts'
import { selectContestProblems } from '../store.ts'
import {
  type Place,
  replacePlaces,
  selectClarificationIds,
  selectPlaces,
  selectTriedPlaceIds,
} from './problem-store.ts'
import { USUAL_WEIGHTS } from './settings.ts'
import { countRows } from './store.ts'
import type { ContestRow } from './tables.ts'
import { isOver } from './times.ts'

export async function showSetup(judge: JudgeContext, user: User, id: string): Promise<ContestSetup> {
  const { contest } = await requireStaff(judge, user, id, 'organiser')
  const db = judge.db.primary
  const [places, triedIds, entrant_count, owner] = await Promise.all([
    selectContestProblems(db, id),
    selectTriedPlaceIds(db, id),
    countRows(db, 'contest_entrants', id),
    contest.owner_id === null ? undefined : judge.directory.findById(contest.owner_id),
  ])
  const found = await findProblems(
    db,
    places.flatMap((place) => place.problem_id ?? []),
  )
  const problems = places.map(({ id, problem_id, label, title, color, weight, is_borrowed }) => {
    const problem = found.find((each) => each.id === problem_id)
    return {
      ...{ id, problem_id, label, title, color, weight },
      is_public: problem?.visibility === 'public',
      is_recalled: problem !== undefined && isRecalled({ is_borrowed }, problem),
      has_tests: problem !== undefined && problem.test_count > 0,
      has_runs: triedIds.has(id),
      can_manage: problem !== undefined && canManage(user, problem),
    }
  })
  return {
    problems,
    entrant_count,
    has_runs: triedIds.size > 0,
    owner: owner ? toPerson(owner) : null,
    is_mine: ownsContest(user, contest),
  }
}

interface Arranging {
  user: User
  contest: ContestRow
  before: Place[]
  /** Those that are to be added and that the user may see. */
  added: ProblemRow[]
  newId(): string
}

function arrange({ user, contest, before, added, newId }: Arranging, wanted: ProblemPlacement[]): Place[] {
  function newPlace(problemId: string | undefined): Omit<Place, 'position' | 'label'> | undefined {
    const problem = added.find(({ id }) => id === problemId)
    if (!problem) return undefined
    return {
      ...{ id: newId(), contest_id: contest.id, problem_id: problem.id, external_id: null, title: problem.title },
      ...{ color: null, weight: USUAL_WEIGHTS[contest.rules] },
      is_borrowed: canManage(user, problem) ? 0 : 1,
    }
  }

  const places: Place[] = []
  for (const [position, { id, problem_id, label = labelAt(position), color, weight }] of wanted.entries()) {
    const found = before.find((each) => each.id === id || each.problem_id === problem_id) ?? newPlace(problem_id)
    const place = requireNextPlace(places, found, label, id === undefined ? 'problem_id' : 'id')
    if (contest.rules === 'icpc' && (weight ?? 0) > MAX_ICPC_WEIGHT) {
      throw placementFault(position, 'weight', 'too_big', `Use at most ${MAX_ICPC_WEIGHT} under ICPC rules`, {
        limit: MAX_ICPC_WEIGHT,
      })
    }
    const shade = color === undefined ? place.color : (color?.toLowerCase() ?? null)
    places.push({ ...place, position, label, color: shade, weight: weight ?? place.weight })
  }
  return places
}

const describe = (places: Place[]): string =>
  places
    .map(({ label, title, weight, color }) => `${label}. ${title} (${[weight, color ?? []].flat().join(', ')})`)
    .join('; ')

/** Replaces the list. A problem that stays keeps its place's id, and so its runs. */
export async function placeProblems(
  judge: JudgeContext,
  user: User,
  id: string,
  wanted: ProblemPlacement[],
): Promise<void> {
  await requireStaff(judge, user, id, 'organiser')
  await judge.db.transaction(async (tx) => {
    const placedIds = (await selectPlaces(tx, id)).map((place) => place.problem_id)
    const newIds = wanted.flatMap(({ problem_id }) => (problem_id && !placedIds.includes(problem_id) ? problem_id : []))
    const added = await holdAddable(tx, user, newIds)
    const contest = await requireUnfinalized(tx, id)
    const before = await selectPlaces(tx, id)
    const places = arrange({ user, contest, before, added, newId: judge.newId }, wanted)
    const lacks = (list: Place[]) => (place: Place) => !list.some((each) => each.id === place.id)
    const [fresh, gone] = [places.filter(lacks(before)), before.filter(lacks(places))]
    if (fresh.length + gone.length === 0 && describe(places) === describe(before)) return

    const triedIds = await selectTriedPlaceIds(tx, id)
    const tried = gone.filter((place) => triedIds.has(place.id))
    if (tried.length > 0) {
      throw new Refusal('contest_problem_has_runs', `These have runs: ${tried.map(({ label }) => label).join(', ')}`)
    }
    if (fresh.length > 0 && isOver(contest, triedIds.size > 0, judge.clock.now())) throw new Refusal('contest_over')

    const goneIds = gone.map((place) => place.id)
    const clarificationIds = await selectClarificationIds(tx, goneIds)
    await replacePlaces(tx, id, places, goneIds)
    await logChanges(tx, id, 'clarification', clarificationIds)
    await contestChanged(judge, tx, id, { rerank: true })
    await judge.audit.record(tx, user, 'judge.contest-problems', contest.title, describe(places))
  })
}
