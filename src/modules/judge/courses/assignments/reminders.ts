import { setImmediate } from 'node:timers/promises'
import { toTime } from '../../../../contracts/common.ts'
import { DAY_MS, MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { areResultsOpen } from '../access.ts'
import { selectStudents } from '../exams/store.ts'
import { findAssignment, findCourse } from '../store.ts'
import { readTerms } from '../working/terms.ts'
import { selectFinished, selectNearingIds } from './reminder-store.ts'
import { countProblems } from './store.ts'
import type { AssignmentRow } from './tables.ts'

const EVERY_MS = 15 * MINUTE_MS
const AHEAD_MS = DAY_MS
const AT_ONCE = 50

const remind = defineJob<null>('judge.remind-of-deadlines', { priority: 'low' })

/** While results are held nobody counts as finished, since a missing reminder would tell a student their verdicts. */
async function findFinished(db: Sql<JudgeTables>, assignment: AssignmentRow, ids: string[]): Promise<string[]> {
  if (assignment.is_exam || !areResultsOpen(assignment)) return []
  const count = (await countProblems(db, [assignment.id])).get(assignment.id) ?? 0
  return selectFinished(db, assignment.id, ids, count)
}

/** Once for each student and time: a day before their own deadline, or before their own sitting of an exam. */
export function scheduleDeadlineReminders({ db, jobs, clock, notifications }: JudgeContext): void {
  const ofDeadline = notifications.define('judge.course-due-soon', { category: 'deadlines' })
  const ofExam = notifications.define('judge.course-exam-soon', { category: 'deadlines' })

  /** Gives the student to go on after, if more may follow. */
  const remindSome = (id: string, after: string): Promise<string | undefined> =>
    db.transaction(async (tx) => {
      const assignment = await findAssignment(tx, id)
      const course = assignment && (await findCourse(tx, assignment.course_id))
      if (!course || !assignment.is_published) return undefined
      const ids = (await selectStudents(tx, course.id, after, AT_ONCE)).map(({ user_id }) => user_id)
      if (ids.length === 0) return undefined
      const finished = await findFinished(tx, assignment, ids)
      const nowMs = clock.now()
      for (const [userId, { opensAt, dueAt }] of await readTerms(tx, assignment, ids)) {
        const atMs = assignment.is_exam ? opensAt : dueAt
        if (atMs <= nowMs || atMs > nowMs + AHEAD_MS || finished.includes(userId)) continue
        await (assignment.is_exam ? ofExam : ofDeadline)(tx, [userId], {
          values: { course: course.title, title: assignment.title, time: toTime(atMs) },
          path: `/assignments/${id}`,
          occasion: `${id} ${atMs}`,
        })
      }
      return ids[AT_ONCE - 1]
    })

  jobs.schedule(remind, EVERY_MS, async ({ signal }) => {
    const period = { fromMs: clock.now(), toMs: clock.now() + AHEAD_MS }
    for (let last: string | undefined = ''; last !== undefined; ) {
      const ids: string[] = await selectNearingIds(db.primary, period, last, AT_ONCE)
      for (const id of ids) {
        for (let after: string | undefined = ''; after !== undefined; await setImmediate(undefined, { signal })) {
          after = await remindSome(id, after)
        }
      }
      last = ids[AT_ONCE - 1]
    }
  })
}
