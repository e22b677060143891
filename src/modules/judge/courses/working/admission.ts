import { Refusal } from '../../../../contracts/errors.ts'
import type { NewSubmission } from '../../../../contracts/judge/submissions.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { findByIdOrSlug } from '../../problems/access.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { requireAllowedLanguage } from '../../submissions/allowed-languages.ts'
import type { SubmissionRow } from '../../submissions/tables.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, holdsRole, requireAssignment, requireUnarchived } from '../access.ts'
import { workChanged } from '../assignments/changes.ts'
import { requireSitting } from '../exams/sittings.ts'
import { findAssignment, findMember } from '../store.ts'
import { findReadablePlace } from './problem-access.ts'
import { isWorkSecret } from './secrecy.ts'
import { findPlace, insertTry, setWithheld } from './store.ts'
import { phaseOf, readOwnTerms } from './terms.ts'

/** The staff may try the problems at any time. */
async function requireMaySend(db: Sql<JudgeTables>, access: AssignmentAccess, language: string): Promise<void> {
  const { course, assignment, viewer, nowMs } = access
  if (course.archived_at !== null) throw new Refusal('course_archived')
  if (!holdsRole(access, 'assistant')) {
    const phase = phaseOf(await readOwnTerms(db, assignment, viewer.id), nowMs)
    if (phase === 'closed') throw new Refusal('assignment_closed')
    // Whoever has started an exam goes on with it, even if its opening is moved.
    if (phase === 'upcoming' && !assignment.is_exam) throw new Refusal('assignment_not_open')
    requireSitting(access)
  }
  requireAllowedLanguage(assignment.languages ?? course.languages, language, 'assignment')
}

/**
 * The problem that a program is sent for. The assignment is asked first, so that no answer tells which problems it
 * holds. `sentAtMs` decides whether it is in time, however long the rest takes.
 */
export async function admitToAssignment(
  judge: JudgeContext,
  author: User,
  assignmentId: string,
  { problem_id, language }: Omit<NewSubmission, 'source'>,
  sentAtMs: number,
): Promise<{ problem: ProblemRow; work: AssignmentAccess }> {
  const db = judge.db.primary
  const work = { ...(await requireAssignment(judge, author, assignmentId)), nowMs: sentAtMs }
  await requireMaySend(db, work, language)
  const problem = await findByIdOrSlug(db, problem_id)
  if (!problem || !(await findReadablePlace(db, work, problem))) throw new Refusal('problem_not_found')
  return { problem, work }
}

/**
 * Makes a student's submission, which was stored as withheld, a try, by the rules as they stand once the course is
 * held. The staff's trials stay withheld for good, or a teacher's profile would tell what is being prepared.
 */
export async function enterTry(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  admitted: AssignmentAccess,
  { id, problem_id, author_id, language, created_at }: SubmissionRow,
): Promise<void> {
  const course = await requireUnarchived(tx, admitted.course.id)
  const assignment = await findAssignment(tx, admitted.assignment.id)
  const isTrial = holdsRole(admitted, 'assistant')
  const isStudent = (await findMember(tx, course.id, author_id))?.role === 'student'
  if (!assignment || !(isTrial || (isStudent && assignment.is_published))) throw new Refusal('assignment_not_found')
  await requireMaySend(tx, { ...admitted, course, assignment }, language)
  const place = await findPlace(tx, assignment.id, problem_id)
  if (!place) throw new Refusal('problem_not_found')
  if (isTrial) return workChanged(judge, tx, assignment, undefined)

  if (!isWorkSecret(assignment)) await setWithheld(tx, [id], 0)
  await insertTry(tx, {
    ...{ id, assignment_id: assignment.id, assignment_problem_id: place.id, user_id: author_id },
    ...{ submitted_at: created_at, verdict: null, share: null },
  })
  await workChanged(judge, tx, assignment, author_id)
}
