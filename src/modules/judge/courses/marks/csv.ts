import type { GradebookExportQuery } from '../../../../contracts/judge/courses/marks.ts'
import { type Cell, keepAsText, streamCsv } from '../../../../platform/tabular/write-csv.ts'
import type { JudgeContext } from '../../context.ts'
import { sumPoints } from '../../scoring/marks.ts'
import { inSlices, type MarkedSheet, markSheets, type Sheet } from './marking.ts'
import { readStudents } from './students.ts'

/** A row can have ten thousand cells. */
const ROWS_AT_ONCE = 20

function headingsOf({ assignment: { title }, problems, maxPoints }: Sheet, isDetailed: boolean): string[] {
  const total = `${title} (${maxPoints})`
  if (!isDetailed) return [total]
  return [
    ...problems.map(({ label, weight }) => `${title}: ${label} (${weight})`),
    total,
    `${title}: late`,
    `${title}: comments`,
  ]
}

function cellsOf({ mark, override, problems }: MarkedSheet, isDetailed: boolean): Cell[] {
  if (!isDetailed) return [mark.points]
  const late = problems.filter((each) => each.mark.is_late).map(({ problem }) => problem.label)
  const comments = problems.flatMap((each) => (each.override ? `${each.problem.label}: ${each.override.comment}` : []))
  const notes = [late.join(' '), [override?.comment ?? [], comments].flat().join('\n')]
  return [...problems.map((each) => each.mark.points), mark.points, ...notes.map(keepAsText)]
}

export async function exportMarks(
  judge: JudgeContext,
  courseId: string,
  sheets: Sheet[],
  { class_id, detail }: GradebookExportQuery,
): Promise<AsyncGenerator<string>> {
  const students = await readStudents(judge, courseId, { classId: class_id })
  const isDetailed = detail === 'problems'

  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const slice of inSlices(students, ROWS_AT_ONCE)) {
      const rows = await markSheets(
        judge.db.fresh,
        sheets,
        slice.map(({ id }) => id),
        (marked) => ({
          points: marked.mark.points,
          cells: cellsOf(marked, isDetailed),
        }),
      )
      yield slice.map(({ username, name, class_name }, index) => {
        const row = rows[index] ?? []
        const who = [username, name, class_name ?? ''].map(keepAsText)
        return [...who, ...row.flatMap(({ cells }) => cells), sumPoints(row.map(({ points }) => points))]
      })
    }
  }

  const total = `total (${sumPoints(sheets.map(({ maxPoints }) => maxPoints))})`
  return streamCsv(
    ['username', 'name', 'class', ...sheets.flatMap((sheet) => headingsOf(sheet, isDetailed)), total],
    batches(),
  )
}
