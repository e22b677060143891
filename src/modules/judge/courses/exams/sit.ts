import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Exam } from '../../../../contracts/judge/courses/exams.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { type Client, isInRanges, type Principal } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, confinementToExam, holdsRole } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { findMember, holdCourse } from '../store.ts'
import { holdExam } from './exam-access.ts'
import { applyRules, rangesOf } from './hooks.ts'
import { isSitting, readSittings } from './sittings.ts'
import { describeSitting, stateOf } from './states.ts'
import { putAttendance, setHandedIn } from './store.ts'

export async function describeExam(judge: JudgeContext, access: AssignmentAccess, address: string): Promise<Exam> {
  const { assignment, viewer, nowMs } = access
  const sitters = holdsRole(access, 'assistant') ? [] : [viewer.id]
  const sitting = (await readSittings(judge.db.primary, assignment, sitters)).get(viewer.id)
  return {
    is_one_device: assignment.is_one_device === 1,
    is_address_limited: assignment.address_ranges !== null,
    is_my_address_allowed: isInRanges(address, rangesOf(assignment)),
    holds_results: assignment.holds_results === 1,
    results_released_at: toTimeOrNull(assignment.results_released_at),
    problems_released_at: toTimeOrNull(assignment.problems_released_at),
    my_sitting: sitting ? describeSitting(sitting, stateOf(sitting, isSitting(access), nowMs)) : null,
    server_time: toTime(judge.clock.now()),
  }
}

/** Starting twice is starting once. */
export async function startExam(
  judge: JudgeContext,
  access: AssignmentAccess,
  principal: Principal,
  client: Client,
): Promise<void> {
  if (holdsRole(access, 'assistant')) throw new Refusal('forbidden', 'Staff do not sit an exam')
  const user_id = principal.user.id
  await judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    const member = await findMember(tx, exam.course_id, user_id)
    const sitting = (await readSittings(tx, exam, [user_id])).get(user_id)
    if (!exam.is_published || member?.role !== 'student' || !sitting) throw new Refusal('assignment_not_found')
    const nowMs = judge.clock.now()
    const state = stateOf(sitting, false, nowMs)
    if (state !== 'open') throw new Refusal(state === 'handed_in' ? 'exam_handed_in' : 'exam_not_open')

    const { timedConfinements } = judge
    const confinement = confinementToExam(exam.id)
    await applyRules(judge, tx, exam)
    if (!(await timedConfinements.begin(tx, confinement, principal, client, sitting.endsAtMs))) {
      if ((await timedConfinements.readEnds(confinement, tx)).has(user_id)) return
      throw new Refusal('forbidden', 'This account is sitting another exam')
    }
    await putAttendance(tx, {
      ...{ assignment_id: exam.id, user_id, class_id: member.class_id },
      ...{ started_at: nowMs, address: client.address, handed_in_at: null },
    })
    await judge.courseTopics.staff.publishOnCommit(tx, exam.course_id, { kind: 'exam' })
  })
}

/** The course must be held. */
export async function endSitting(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  exam: AssignmentRow,
  userId: string,
): Promise<void> {
  await setHandedIn(tx, exam.id, userId, judge.clock.now())
  await judge.timedConfinements.end(tx, confinementToExam(exam.id), [userId])
  await judge.courseTopics.staff.publishOnCommit(tx, exam.course_id, { kind: 'exam' })
}

/** Someone who has started and is sitting no more has nothing left to do, so a late or repeated request passes. */
export async function handIn(judge: JudgeContext, access: AssignmentAccess): Promise<void> {
  const { assignment, viewer } = access
  if (!isSitting(access)) {
    if ((await readSittings(judge.db.primary, assignment, [viewer.id])).get(viewer.id)?.attendance) return
    throw new Refusal('exam_not_sitting')
  }
  await judge.db.transaction(async (tx) => {
    await holdCourse(tx, assignment.course_id)
    await endSitting(judge, tx, assignment, viewer.id)
  })
}
