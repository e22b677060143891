import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { NewMarkOverride, OverrideTarget } from '../../../../contracts/judge/courses/marks.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { Notify } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { roundPoints } from '../../scoring/cells.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, areResultsOpen, requireUnarchived } from '../access.ts'
import { findAssignment } from '../store.ts'
import { remarkStudents } from './hooks.ts'
import { readSheet } from './marking.ts'
import { deleteOverride, saveOverride } from './store.ts'
import { requireStudent } from './students.ts'
import { type OverrideRow, WHOLE } from './tables.ts'

export interface OverrideContext extends JudgeContext {
  notifyMarked: Notify<{ assignment: string }>
}

type Key = Pick<OverrideRow, 'assignment_id' | 'user_id' | 'target'>

/** What the audit log keeps of a change. */
type Deed = { action: string; points: number | null; comment: string }

const restoring = ({ points, comment }: OverrideRow): Deed => ({ action: 'judge.course-restore-mark', points, comment })

async function changeOverride(
  judge: OverrideContext,
  access: AssignmentAccess,
  userId: string,
  { problem_id }: OverrideTarget,
  change: (tx: Tx<JudgeTables>, key: Key, maxPoints: number) => Promise<Deed[]>,
): Promise<void> {
  const student = await requireStudent(judge, access.course.id, userId)
  await judge.db.transaction(async (tx) => {
    const course = await requireUnarchived(tx, access.course.id)
    const assignment = await findAssignment(tx, access.assignment.id)
    if (!assignment) throw new Refusal('assignment_not_found')
    const { problems, maxPoints } = await readSheet(tx, assignment)
    const problem = problems.find(({ id }) => id === problem_id)
    if (problem_id && !problem) {
      throw invalidFields({ field: 'problem_id', code: 'invalid', message: 'This assignment has no such problem' })
    }
    const key = { assignment_id: assignment.id, user_id: userId, target: problem_id ?? WHOLE }
    const deeds = await change(tx, key, problem?.weight ?? maxPoints)
    if (deeds.length === 0) return
    for (const { action, points, comment } of deeds) {
      const subject = [course.title, assignment.title, problem?.label ?? [], student.username, points ?? []]
      await judge.audit.record(tx, access.viewer, action, subject.flat().join(' · '), comment)
    }
    if (assignment.is_published && assignment.opens_at <= access.nowMs && areResultsOpen(assignment)) {
      const notice = { values: { assignment: assignment.title }, path: `/assignments/${assignment.id}/marks` }
      await judge.notifyMarked(tx, [userId], notice)
    }
    await remarkStudents(judge, tx, assignment, [userId])
  })
}

export function overrideMark(
  judge: OverrideContext,
  access: AssignmentAccess,
  userId: string,
  given: NewMarkOverride,
): Promise<void> {
  const { comment, problem_id = null } = given
  const points = given.points === null ? null : roundPoints(given.points)
  return changeOverride(judge, access, userId, given, async (tx, key, limit) => {
    if (points !== null && points > limit) {
      throw invalidFields({ field: 'points', code: 'too_big', message: `The full points are ${limit}`, limit })
    }
    const made = { author_id: access.viewer.id, created_at: access.nowMs }
    const replaced = points === null ? await deleteOverride(tx, key) : undefined
    await saveOverride(tx, { ...key, ...made, assignment_problem_id: problem_id, points, comment })
    const action = points === null ? 'judge.course-comment-work' : 'judge.course-override-mark'
    return [...(replaced && replaced.points !== null ? [restoring(replaced)] : []), { action, points, comment }]
  })
}

export function restoreMark(
  judge: OverrideContext,
  access: AssignmentAccess,
  userId: string,
  target: OverrideTarget,
): Promise<void> {
  return changeOverride(judge, access, userId, target, async (tx, key) => {
    const removed = await deleteOverride(tx, key)
    return removed ? [restoring(removed)] : []
  })
}
