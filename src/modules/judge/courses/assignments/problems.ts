import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { AssignmentPlacement, AssignmentSetup } from '../../../../contracts/judge/courses/assignments.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { canManage, isRecalled } from '../../problems/access.ts'
import { holdAddable, labelAt, requireNextPlace } from '../../problems/placing.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { loadProblems } from '../../submissions/lists.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireAssignment } from '../access.ts'
import { selectAssignmentProblems } from '../store.ts'
import { requireChangeable } from './changeable.ts'
import { assignmentChanged } from './changes.ts'
import { replacePlaces, selectTriedPlaceIds } from './problem-store.ts'
import type { AssignmentProblemRow, AssignmentRow } from './tables.ts'

const USUAL_WEIGHT = 100

export async function showSetup(judge: JudgeContext, user: User, id: string): Promise<AssignmentSetup> {
  await requireAssignment(judge, user, id, 'teacher')
  const db = judge.db.primary
  const [places, triedIds] = await Promise.all([selectAssignmentProblems(db, id), selectTriedPlaceIds(db, id)])
  const found = await loadProblems(
    judge,
    places.map((place) => place.problem_id),
  )
  const problems = places.map((place) => {
    const { id, problem_id, label, weight } = place
    const problem = found.get(problem_id) as ProblemRow
    const [is_recalled, can_manage] = [isRecalled(place, problem), canManage(user, problem)]
    return {
      ...{ id, problem_id, label, weight, is_recalled, can_manage },
      ...(is_recalled && !can_manage
        ? { title: '', titles: {} }
        : { title: problem.title, titles: JSON.parse(problem.titles) }),
      is_public: problem.visibility === 'public',
      has_tests: is_recalled || problem.test_count > 0,
      has_tries: triedIds.has(id),
    }
  })
  return { problems }
}

export function noProblems(field: string): Refusal {
  return invalidFields({ field, code: 'assignment_needs_problem', message: 'A published assignment needs a problem' })
}

export function holdWanted(tx: Tx<JudgeTables>, user: User, wanted: AssignmentPlacement[]): Promise<ProblemRow[]> {
  return holdAddable(
    tx,
    user,
    wanted.map(({ problem_id }) => problem_id),
  )
}

/** A problem that stays keeps its place's id, and so its tries. The caller holds `addable` and then the course. */
export async function arrangeProblems(
  { newId }: JudgeContext,
  tx: Tx<JudgeTables>,
  user: User,
  { id, is_published }: AssignmentRow,
  { wanted, addable }: { wanted: AssignmentPlacement[]; addable: ProblemRow[] },
): Promise<AssignmentProblemRow[]> {
  const before = await selectAssignmentProblems(tx, id)
  const places: AssignmentProblemRow[] = []
  for (const [position, { problem_id, label = labelAt(position), weight, restores }] of wanted.entries()) {
    const problem = addable.find((each) => each.id === problem_id)
    const fresh = problem && {
      ...{ id: newId(), assignment_id: id, problem_id, weight: USUAL_WEIGHT },
      is_borrowed: canManage(user, problem) ? (0 as const) : (1 as const),
    }
    const found = before.find((each) => each.problem_id === problem_id) ?? fresh
    const place = requireNextPlace(places, found, label, 'problem_id')
    const is_borrowed = restores && fresh?.is_borrowed === 0 ? 0 : place.is_borrowed
    places.push({ ...place, position, label, weight: weight ?? place.weight, is_borrowed })
  }
  if (is_published && places.length === 0) throw noProblems('problems')
  const triedIds = await selectTriedPlaceIds(tx, id)
  const lost = before.filter((place) => triedIds.has(place.id) && !places.some((each) => each.id === place.id))
  if (lost.length > 0) {
    throw new Refusal('assignment_problem_has_work', `These have work: ${lost.map(({ label }) => label).join(', ')}`)
  }
  await replacePlaces(tx, id, places)
  return places
}

export async function placeProblems(
  judge: JudgeContext,
  user: User,
  id: string,
  wanted: AssignmentPlacement[],
): Promise<void> {
  const access = await requireAssignment(judge, user, id, 'teacher')
  await judge.db.transaction(async (tx) => {
    const addable = await holdWanted(tx, user, wanted)
    const { assignment, subject } = await requireChangeable(tx, access)
    const places = await arrangeProblems(judge, tx, user, assignment, { wanted, addable })
    const told = places.map(({ label, weight }) => `${label} (${weight})`).join(', ')
    await judge.audit.record(tx, user, 'judge.course-assignment-problems', subject, told)
    await assignmentChanged(judge, tx, assignment)
  })
}
