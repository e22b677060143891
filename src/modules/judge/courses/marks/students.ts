import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { CourseClass } from '../../../../contracts/judge/courses/courses.ts'
import type { MarkedStudent, MarkReport } from '../../../../contracts/judge/courses/marks.ts'
import { sortInSteps } from '../../../../platform/sort-in-steps.ts'
import type { JudgeContext } from '../../context.ts'
import { inSlices } from './marking.ts'
import { type StudentFilter, selectClasses, selectStudents } from './store.ts'

type Deps = Pick<JudgeContext, 'db' | 'directory'>

const NAMED_AT_ONCE = 500

/** s2 comes before s10. */
export const naturally = new Intl.Collator('en', { numeric: true }).compare

export function requireKnownClass(classes: CourseClass[], classId: string | null | undefined): void {
  if (!classId || classes.some(({ id }) => id === classId)) return
  throw invalidFields({ field: 'class_id', code: 'invalid', message: 'This course has no such class' })
}

/** By username, which in most schools is the student number. */
export async function readStudents(
  { db, directory }: Deps,
  courseId: string,
  filter: StudentFilter,
): Promise<MarkedStudent[]> {
  const [rows, classes] = await Promise.all([
    selectStudents(db.primary, courseId, filter),
    selectClasses(db.primary, courseId),
  ])
  requireKnownClass(classes, filter.classId)
  const classNames = new Map<string | null, string>(classes.map(({ id, name }) => [id, name]))
  const students: MarkedStudent[] = []
  for await (const slice of inSlices(rows, NAMED_AT_ONCE)) {
    const users = await directory.load(slice.map(({ user_id }) => user_id))
    for (const { user_id: id, name, class_id } of slice) {
      const username = users.get(id)?.username ?? ''
      students.push({ id, username, name: name || username, class_name: classNames.get(class_id) ?? null })
    }
  }
  return sortInSteps(students, (a, b) => naturally(a.username, b.username) || (a.id < b.id ? -1 : 1))
}

/** Those before and after a student in the gradebook. */
export async function readNeighbours(
  judge: Deps,
  courseId: string,
  userId: string,
): Promise<Pick<MarkReport, 'previous' | 'next'>> {
  const students = await readStudents(judge, courseId, {})
  const index = students.findIndex(({ id }) => id === userId)
  return { previous: students[index - 1] ?? null, next: students[index + 1] ?? null }
}

export async function requireStudent(judge: Deps, courseId: string, userId: string): Promise<MarkedStudent> {
  const [student] = await readStudents(judge, courseId, { userIds: [userId] })
  if (!student) throw new Refusal('course_student_not_found')
  return student
}
