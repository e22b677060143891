import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import { selectStudents } from '../exams/store.ts'
import { findAssignment, findCourse } from '../store.ts'

const TOLD_AT_ONCE = 50

export const tellOfAssignment = defineJob<{ assignmentId: string; after: string }>('judge.tell-of-assignment', {
  priority: 'low',
})

/** Each student hears of an assignment once, however often it is published. */
export function handleAssignmentNotices({ db, jobs, notifications }: JudgeContext): void {
  const notify = notifications.define<{ course: string; title: string }>('judge.course-assignment', {
    category: 'courses',
  })
  jobs.handle(tellOfAssignment, {
    run: ({ assignmentId, after }) =>
      db.transaction(async (tx) => {
        const assignment = await findAssignment(tx, assignmentId)
        const course = assignment && (await findCourse(tx, assignment.course_id))
        if (!course || !assignment.is_published) return
        const ids = (await selectStudents(tx, course.id, after, TOLD_AT_ONCE)).map(({ user_id }) => user_id)
        const values = { course: course.title, title: assignment.title }
        await notify(tx, ids, { values, path: `/assignments/${assignmentId}`, occasion: assignmentId })
        const last = ids[TOLD_AT_ONCE - 1]
        if (last) await jobs.enqueue(tx, tellOfAssignment, { assignmentId, after: last })
      }),
  })
}
