import { newAssignmentRow, newCourseRow, newMemberRow } from '../../src/modules/judge/courses/new-rows.ts'
import { judgeOf, MINUTE } from './contests.ts'

export const DAY = 24 * 60 * MINUTE

function store(server, table, rows) {
  return judgeOf(server).db.transaction((tx) => tx.insertInto(table).values(rows).execute())
}

export function storeMember(server, course, { id, username }, role = 'student', columns = {}) {
  const given = { course_id: course.id, role, ...columns }
  return store(server, 'course_members', newMemberRow(judgeOf(server), { id, username, displayName: username }, given))
}

/** Any option but `students` is a column. */
export async function storeCourse(server, teacher, { students = [], ...columns } = {}) {
  const course = newCourseRow(judgeOf(server), { title: 'Algorithms', ...columns })
  await store(server, 'courses', course)
  await storeMember(server, course, teacher, 'teacher')
  for (const student of students) await storeMember(server, course, student)
  return course
}

/** Published a minute ago and due in a week, with 100 points for each problem. Any other option is a column. */
export async function storeAssignment(server, course, problems, columns = {}) {
  const judge = judgeOf(server)
  const times = { opens_at: server.clock.now() - MINUTE, due_at: server.clock.now() + 7 * DAY }
  const row = newAssignmentRow(judge, { course_id: course.id, title: 'Week 1', is_published: 1, ...times, ...columns })
  const placed = problems.map((problem, position) => ({
    ...{ id: judge.newId(), assignment_id: row.id, problem_id: problem.id, position },
    ...{ label: String.fromCharCode(65 + position), weight: 100, is_borrowed: 0 },
  }))
  await store(server, 'assignments', row)
  if (placed.length > 0) await store(server, 'assignment_problems', placed)
  return { ...row, problems: placed }
}
