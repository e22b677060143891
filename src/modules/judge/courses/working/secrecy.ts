import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import { recount } from '../../submissions/recount.ts'
import { areResultsOpen } from '../access.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { findAssignment } from '../store.ts'
import { selectTriesToTurn, setWithheld } from './store.ts'

export const TURNED_AT_ONCE = 25

export const followSecrecy = defineJob<{ assignmentId: string }>('judge.count-assignment-submissions')

/** A problem's counters and a profile would give away a held result, or which public problems an exam has. */
export function isWorkSecret(assignment: AssignmentRow): boolean {
  return !areResultsOpen(assignment) || (assignment.is_exam === 1 && assignment.problems_released_at === null)
}

/**
 * Lets some of an assignment's tries count on the rest of the site, or takes them back. It goes on until a slice finds
 * nothing to do, so one that raced with a change of the assignment is put right by the next.
 */
export function followSecrecyOf({ db, jobs }: JudgeContext, assignmentId: string): Promise<void> {
  return db.transaction(async (tx) => {
    const assignment = await findAssignment(tx, assignmentId)
    const to = assignment && isWorkSecret(assignment) ? 1 : 0
    const ids = await selectTriesToTurn(tx, assignmentId, to, TURNED_AT_ONCE)
    if (ids.length === 0) return
    await recount(jobs, tx, await setWithheld(tx, ids, to))
    await jobs.enqueue(tx, followSecrecy, { assignmentId })
  })
}
