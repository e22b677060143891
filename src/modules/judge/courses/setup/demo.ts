import { DAY_MS, HOUR_MS } from '../../../../platform/clock.ts'
import type { DemoCast } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { AssignmentProblemRow } from '../assignments/tables.ts'
import { remarkCourse } from '../marks/hooks.ts'
import { insertClasses } from '../members/class-store.ts'
import { insertMembers } from '../members/store.ts'
import { newAssignmentRow, newCourseRow, newMemberRow } from '../new-rows.ts'
import { insertAnnouncement } from './announcement-store.ts'
import { insertCourseIfFree, insertWholeAssignment } from './store.ts'

/** Fixed, so that the primary key keeps it from being added twice. */
const SAMPLE_ID = '00000000samplecourse'

const DESCRIPTION = `A course to try things in. To see it as a student does, make a join code under **Members** and \
use it with an ordinary account. The sample students have done no work.`

const WELCOME = {
  title: 'Welcome',
  body: 'The first assignment is open. Work that is up to two days late loses **10%** a day.',
}

/** Two assignments, of which the second opens in a week. Returns 1 unless it was there already. */
export function addDemoCourse(
  judge: JudgeContext,
  { admin, authors }: DemoCast,
  problems: { id: string }[],
): Promise<number> {
  const course = newCourseRow(judge, { id: SAMPLE_ID, title: 'Sample course', description: DESCRIPTION })
  const course_id = course.id
  const teacher = admin ?? authors[0]
  const classes = ['Class A', 'Class B'].map((name) => ({ id: judge.newId(), course_id, name }))
  const students = authors
    .filter((author) => author !== teacher)
    .map((author, at) =>
      newMemberRow(judge, author, { course_id, role: 'student', class_id: classes[at % 2]?.id ?? null }),
    )
  const startMs = Math.floor(course.created_at / HOUR_MS) * HOUR_MS
  return judge.db.transaction(async (tx) => {
    if (!(await insertCourseIfFree(tx, course))) return 0
    await insertClasses(tx, classes)
    await insertMembers(tx, [newMemberRow(judge, teacher, { course_id, role: 'teacher' }), ...students])
    for (const week of [0, 1]) {
      const opens_at = startMs + week * 7 * DAY_MS
      const assignment = newAssignmentRow(judge, {
        ...{ course_id, title: `Week ${week + 1}`, is_published: 1, opens_at, due_at: opens_at + 7 * DAY_MS },
        ...{ late_minutes: 2 * 24 * 60, late_penalty_percent: 10, late_penalty_per: 'day' },
      })
      const places = problems.slice(2 * week, 2 * week + 2).map(
        ({ id }, position): AssignmentProblemRow => ({
          ...{ id: judge.newId(), assignment_id: assignment.id, problem_id: id, position },
          ...{ label: String.fromCharCode(65 + position), weight: 50, is_borrowed: 1 },
        }),
      )
      await insertWholeAssignment(tx, assignment, places)
    }
    const written = { author_id: teacher.id, created_at: course.created_at, edited_at: null }
    await insertAnnouncement(tx, { id: judge.newId(), course_id, ...WELCOME, ...written })
    await remarkCourse(judge, tx, course_id)
    return 1
  })
}
