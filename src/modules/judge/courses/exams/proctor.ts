import { Refusal } from '../../../../contracts/errors.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, confinementToExam } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { remarkStudents } from '../marks/hooks.ts'
import { findMember } from '../store.ts'
import { holdExam, recordDeed } from './exam-access.ts'
import { followExam } from './hooks.ts'
import { endSitting } from './sit.ts'
import { readSittings } from './sittings.ts'
import { putExtraMinutes, setHandedIn } from './store.ts'

/** What one of the staff does about one student. */
export interface Deed {
  judge: JudgeContext
  access: AssignmentAccess
  userId: string
}

async function perform(
  { judge, access, userId }: Deed,
  name: string,
  change: (tx: Tx<JudgeTables>, exam: AssignmentRow) => Promise<unknown>,
  detail = '',
): Promise<void> {
  const user = await judge.directory.findById(userId)
  await judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    if (!user || (await findMember(tx, exam.course_id, userId))?.role !== 'student') throw new Refusal('user_not_found')
    await change(tx, exam)
    await recordDeed(judge, tx, access, name, user.username + detail)
    await judge.courseTopics.assignment.publishOnCommit(tx, exam.id, { kind: 'exam' })
    await judge.courseTopics.staff.publishOnCommit(tx, exam.course_id, { kind: 'exam' })
  })
}

export function giveExtraTime(deed: Deed, minutes: number): Promise<void> {
  const { judge, userId } = deed
  async function change(tx: Tx<JudgeTables>, exam: AssignmentRow): Promise<void> {
    await putExtraMinutes(tx, exam.id, userId, minutes)
    await followExam(judge, tx, exam.id)
    await remarkStudents(judge, tx, exam, [userId])
  }
  return perform(deed, 'extra-time', change, `: +${minutes}`)
}

/** They must start again themselves. */
export function letBackIn(deed: Deed): Promise<void> {
  const { judge, userId } = deed
  return perform(deed, 'reopen', async (tx, exam) => {
    const sitting = (await readSittings(tx, exam, [userId])).get(userId)
    if (!sitting || sitting.endsAtMs <= judge.clock.now()) throw new Refusal('exam_time_over')
    await setHandedIn(tx, exam.id, userId, null)
  })
}

export function releaseDevice(deed: Deed): Promise<void> {
  return perform(deed, 'release-device', async (tx, exam) => {
    // Without the rule there is nothing to release, and no reason to end anyone's logins.
    if (!exam.is_one_device) throw new Refusal('forbidden', 'This exam is not bound to one device')
    const isReleased = await deed.judge.timedConfinements.releaseDevice(tx, confinementToExam(exam.id), deed.userId)
    if (!isReleased) throw new Refusal('exam_student_not_sitting')
  })
}

export function handInFor(deed: Deed): Promise<void> {
  const { judge, userId } = deed
  return perform(deed, 'hand-in', async (tx, exam) => {
    const sitters = await judge.timedConfinements.readEnds(confinementToExam(exam.id), tx)
    if (!sitters.has(userId)) throw new Refusal('exam_student_not_sitting')
    await endSitting(judge, tx, exam, userId)
  })
}
