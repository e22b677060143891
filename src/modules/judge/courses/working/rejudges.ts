import type { Page, PageQuery } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { WorkRejudgeFilter } from '../../../../contracts/judge/courses/working.ts'
import type { Rejudge } from '../../../../contracts/judge/rejudges.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { JudgeContext } from '../../context.ts'
import { canManage, isRecalled } from '../../problems/access.ts'
import { presenterFor, stopRejudge } from '../../rejudging/rejudges.ts'
import { beginRejudge, selectBy } from '../../rejudging/start.ts'
import { findRejudge, selectRejudges } from '../../rejudging/store.ts'
import type { RejudgeRow } from '../../rejudging/tables.ts'
import { loadProblems } from '../../submissions/lists.ts'
import { findSubmission } from '../../submissions/store.ts'
import type { AssignmentAccess } from '../access.ts'
import { selectAssignmentProblems } from '../store.ts'
import { criteriaOf } from './work.ts'

/** The problems of the assignment that their owners have taken back from this viewer. */
async function lostProblemIds(judge: JudgeContext, { assignment, viewer }: AssignmentAccess): Promise<string[]> {
  const places = await selectAssignmentProblems(judge.db.primary, assignment.id)
  const problems = await loadProblems(
    judge,
    places.map((place) => place.problem_id),
  )
  return places.flatMap((place) => {
    const problem = problems.get(place.problem_id)
    return problem && isRecalled(place, problem) && !canManage(viewer, problem) ? problem.id : []
  })
}

async function presenter(
  judge: JudgeContext,
  access: AssignmentAccess,
  rows: RejudgeRow[],
): Promise<(row: RejudgeRow) => Rejudge> {
  const [present, lost] = await Promise.all([presenterFor(judge, rows), lostProblemIds(judge, access)])
  return (row) => ({ ...present(row), ...(lost.includes(row.problem_id ?? '') && { problem: null }) })
}

export async function rejudgeWork(
  judge: JudgeContext,
  access: AssignmentAccess,
  { submission_id, ...filter }: WorkRejudgeFilter,
): Promise<Rejudge> {
  const { course, assignment, viewer } = access
  if (course.archived_at !== null) throw new Refusal('course_archived')
  const criteria = await criteriaOf(judge, access, filter)
  if (!criteria) throw invalidFields({ field: 'label', code: 'nothing_to_rejudge', message: 'No submission matches' })
  if (submission_id) {
    const submission = await findSubmission(judge.db.primary, submission_id)
    if (submission?.assignment_id !== assignment.id) throw new Refusal('submission_not_found')
    criteria.id = submission_id
    criteria.problem_id ??= submission.problem_id
  }
  // Its owner may be reworking it, and verdicts on the new tests would tell of them.
  const lost = await lostProblemIds(judge, access)
  if (lost.some((id) => id === (criteria.problem_id ?? id))) throw new Refusal('rejudge_problem_recalled')
  const selection = await selectBy(judge, criteria)
  const subject = `${course.title}: ${assignment.title}`
  const row = await beginRejudge(judge, viewer, selection, 'label', (tx) =>
    judge.audit.record(
      tx,
      viewer,
      'judge.course-rejudge',
      subject,
      [...Object.values(filter), submission_id].join(' ').trim(),
    ),
  )
  return (await presenter(judge, access, [row]))(row)
}

export async function listWorkRejudges(
  judge: JudgeContext,
  access: AssignmentAccess,
  { cursor, limit }: PageQuery,
): Promise<Page<Rejudge>> {
  const rows = await selectRejudges(judge.db.primary, {
    ...{ assignmentId: access.assignment.id, problemId: undefined, ownerId: undefined },
    ...{ before: idCursor(cursor), limit: limit + 1 },
  })
  return toPage(rows, limit, (row) => row.id, await presenter(judge, access, rows))
}

export async function stopWorkRejudge(judge: JudgeContext, access: AssignmentAccess, id: string): Promise<void> {
  const row = await findRejudge(judge.db.primary, id)
  if (row?.assignment_id !== access.assignment.id) throw new Refusal('rejudge_not_found')
  await stopRejudge(judge, access.viewer, id)
}
