import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { confinementToExam } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { findAssignment } from '../store.ts'
import { readSittings } from './sittings.ts'
import { selectExamIds, selectMembers } from './store.ts'

type Judge = Pick<JudgeContext, 'timedConfinements' | 'clock'>

export function rangesOf({ address_ranges }: Pick<AssignmentRow, 'address_ranges'>): string[] | null {
  return JSON.parse(address_ranges ?? 'null')
}

export function applyRules(judge: Judge, tx: Tx<JudgeTables>, exam: AssignmentRow): Promise<void> {
  const rule = { isOneDevice: exam.is_one_device === 1, addressRanges: rangesOf(exam) }
  return judge.timedConfinements.setRule(tx, confinementToExam(exam.id), rule)
}

/**
 * Call it while holding the course, after changing or deleting an assignment or someone's extra time. Those who are
 * sitting it get their new end and rules, or are let go. It confines nobody anew.
 */
export async function followExam(judge: Judge, tx: Tx<JudgeTables>, assignmentId: string): Promise<void> {
  const { timedConfinements } = judge
  const confinement = confinementToExam(assignmentId)
  const exam = await findAssignment(tx, assignmentId)
  if (!exam?.is_exam || !exam.is_published) {
    return timedConfinements.dissolve(tx, confinement)
  }
  const ends = await timedConfinements.readEnds(confinement, tx)
  const userIds = [...ends.keys()]
  if (userIds.length === 0) return
  await applyRules(judge, tx, exam)
  const members = await selectMembers(tx, { courseId: exam.course_id, userIds })
  const students = new Set(members.flatMap(({ user_id, role }) => (role === 'student' ? user_id : [])))
  const moved = new Map<number, string[]>()
  for (const [id, { opensAtMs, endsAtMs }] of await readSittings(tx, exam, [...students])) {
    if (opensAtMs > judge.clock.now()) students.delete(id)
    if (endsAtMs === ends.get(id)) continue
    const together = moved.get(endsAtMs) ?? []
    together.push(id)
    moved.set(endsAtMs, together)
  }
  for (const [endsAtMs, ids] of moved) await timedConfinements.moveEnd(tx, confinement, ids, endsAtMs)
  const gone = userIds.filter((id) => !students.has(id))
  await timedConfinements.end(tx, confinement, gone)
}

/** The same after removing a member. */
export async function followExams(judge: Judge, tx: Tx<JudgeTables>, courseId: string): Promise<void> {
  for (const id of await selectExamIds(tx, courseId)) await followExam(judge, tx, id)
}

/** Call it before deleting a course. */
export async function endExams(judge: Judge, tx: Tx<JudgeTables>, courseId: string): Promise<void> {
  for (const id of await selectExamIds(tx, courseId)) await judge.timedConfinements.dissolve(tx, confinementToExam(id))
}
