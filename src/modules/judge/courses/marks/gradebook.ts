import type {
  Gradebook,
  GradebookColumn,
  GradebookQuery,
  GradebookRow,
  MarkedStudent,
} from '../../../../contracts/judge/courses/marks.ts'
import { cursorAfter, offsetCursor } from '../../../../platform/paging.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import { sumPoints } from '../../scoring/marks.ts'
import { type AssignmentAccess, areResultsOpen, type CourseAccess } from '../access.ts'
import { markSheet, markSheets, readSheet, readSheets, sumMarks } from './marking.ts'
import { readStudents } from './students.ts'

async function pageOfStudents(
  judge: JudgeContext,
  courseId: string,
  { class_id, q, cursor, limit }: GradebookQuery,
  toRows: (students: MarkedStudent[], userIds: string[]) => Promise<GradebookRow[]>,
): Promise<Pick<Gradebook, 'items' | 'next_cursor' | 'total_count'>> {
  const offset = offsetCursor(cursor)
  const all = await readStudents(judge, courseId, { classId: class_id, q })
  const students = all.slice(offset, offset + limit)
  return {
    items:
      students.length > 0
        ? await toRows(
            students,
            students.map(({ id }) => id),
          )
        : [],
    next_cursor: cursorAfter(offset, limit, all.length),
    total_count: all.length,
  }
}

/** Students by assignments. */
export async function readGradebook(
  judge: JudgeContext,
  { course }: CourseAccess,
  query: GradebookQuery,
): Promise<Gradebook> {
  const sheets = await readSheets(judge.db.primary, course.id)
  const page = await pageOfStudents(judge, course.id, query, async (students, userIds) => {
    const rows = await markSheets(judge.db.fresh, sheets, userIds, ({ mark }) => mark)
    return students.map((student, index) => ({ student, marks: rows[index] ?? [], total: sumMarks(rows[index] ?? []) }))
  })
  const columns = sheets.map(({ assignment, maxPoints }) => ({
    ...{ id: assignment.id, title: assignment.title, titles: {} },
    ...{ max_points: maxPoints, is_held: !areResultsOpen(assignment) },
  }))
  return { ...page, columns, max_points: sumPoints(sheets.map(({ maxPoints }) => maxPoints)) }
}

function labelled(label: string, title: string, titles: string): Pick<GradebookColumn, 'title' | 'titles'> {
  const others = Object.entries<string>(JSON.parse(titles)).map(([language, own]) => [language, `${label}. ${own}`])
  return { title: `${label}. ${title}`, titles: Object.fromEntries(others) }
}

/** Students by one assignment's problems. */
export async function readAssignmentMarks(
  judge: JudgeContext,
  { course, assignment }: AssignmentAccess,
  query: GradebookQuery,
): Promise<Gradebook> {
  const sheet = await readSheet(judge.db.primary, assignment)
  const page = await pageOfStudents(judge, course.id, query, async (students, userIds) => {
    const markOf = await markSheet(judge.db.fresh, sheet, userIds)
    return students.map((student) => {
      const { mark, problems } = markOf(student.id)
      return { student, marks: problems.map((problem) => problem.mark), total: mark }
    })
  })
  const columns = sheet.problems.map(({ id, label, title, titles, weight, ...loan }) => ({
    ...{ id, ...(isRecalled(loan, loan) ? { title: label, titles: {} } : labelled(label, title, titles)) },
    ...{ max_points: weight, is_held: !areResultsOpen(assignment) },
  }))
  return { ...page, columns, max_points: sheet.maxPoints }
}
