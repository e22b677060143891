import { Readable } from 'node:stream'
import { toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import { MAX_ZIPPED_SOURCES, type MarkedStudent, type SourcesQuery } from '../../../../contracts/judge/courses/marks.ts'
import { type Cell, keepAsText, streamCsv } from '../../../../platform/tabular/write-csv.ts'
import { streamZip } from '../../../../platform/zip-stream.ts'
import type { JudgeContext } from '../../context.ts'
import { LANGUAGES } from '../../languages/index.ts'
import type { ValuedTry } from '../../scoring/marks.ts'
import { createNamer, safeName } from './file-names.ts'
import { inSlices, markSheet, type Sheet } from './marking.ts'
import { selectLanguages, selectSource } from './store.ts'
import { readStudents } from './students.ts'

const FILES_AT_ONCE = 500
const INDEX_HEADINGS =
  'file username name class assignment problem submitted_at verdict points is_late is_counting submission_id'

export interface Source {
  /** Without the extension. */
  stem: string
  student: MarkedStudent
  assignmentTitle: string
  label: string
  made: ValuedTry
  isCounting: boolean
}

/** Read whole before the first byte is sent, so that too many are an error and never a short file. */
export async function listSources(
  judge: JudgeContext,
  courseId: string,
  sheets: Sheet[],
  { class_id, which }: SourcesQuery,
): Promise<Source[]> {
  const [nameStudent, nameAssignment] = [createNamer(), createNamer()]
  const students = (await readStudents(judge, courseId, { classId: class_id })).map((student) => {
    return { student, folder: nameStudent([...new Set([student.username, student.name])].join(' ')) }
  })
  const sources: Source[] = []
  function requireRoomFor(count: number): void {
    if (sources.length + count <= MAX_ZIPPED_SOURCES) return
    throw new Refusal('too_many_sources', `A zip holds ${MAX_ZIPPED_SOURCES} sources. Choose one class or assignment`)
  }

  for (const sheet of sheets) {
    const assignmentTitle = sheet.assignment.title
    const [top, nameProblem] = [nameAssignment(assignmentTitle), createNamer()]
    const problemNames = sheet.problems.map(({ label }) => nameProblem(label))
    for await (const slice of inSlices(students)) {
      const tries = new Map<string, ValuedTry[]>()
      let tryCount = 0
      const userIds = slice.map(({ student }) => student.id)
      const markOf = await markSheet(judge.db.fresh, sheet, userIds, (userId, problem, made) => {
        if (which === 'counting') return
        requireRoomFor(++tryCount)
        const key = `${userId} ${problem.id}`
        if (!tries.get(key)?.push(made)) tries.set(key, [made])
      })
      for (const { student, folder } of slice) {
        for (const [index, { problem, counting }] of markOf(student.id).problems.entries()) {
          if (!counting) continue
          const stem = `${top}/${folder}/${problemNames[index]}`
          const about = { student, assignmentTitle, label: problem.label }
          if (which === 'counting') sources.push({ ...about, stem, made: counting, isCounting: true })
          for (const [earlier, made] of (tries.get(`${student.id} ${problem.id}`) ?? []).entries()) {
            const name = `${String(earlier + 1).padStart(3, '0')}-${made.verdict ?? 'pending'}`
            sources.push({ ...about, stem: `${stem}/${name}`, made, isCounting: made.id === counting.id })
          }
        }
      }
      requireRoomFor(0)
    }
  }
  return sources
}

function extensionOf(language: string): string {
  return LANGUAGES.find(({ id }) => id === language)?.extensions[0] ?? `.${safeName(language)}.txt`
}

function toIndexLine({ path, student, assignmentTitle, label, made, isCounting }: Source & { path: string }): Cell[] {
  const names = [student.username, student.name, student.class_name ?? '', assignmentTitle, label].map(keepAsText)
  return [path, ...names, toTime(made.submitted_at), made.verdict, made.points, made.isLate, isCounting, made.id]
}

export async function zipSources({ db }: JudgeContext, sources: Source[]): Promise<Readable> {
  const files: (Source & { path: string })[] = []
  for await (const slice of inSlices(sources, FILES_AT_ONCE)) {
    const rows = await selectLanguages(db.primary, { submissionIds: slice.map(({ made }) => made.id) })
    const extensions = new Map(rows.map(({ id, language }) => [id, extensionOf(language)]))
    files.push(...slice.map((source) => ({ ...source, path: source.stem + (extensions.get(source.made.id) ?? '') })))
  }
  async function* indexLines(): AsyncGenerator<Cell[][]> {
    for await (const slice of inSlices(files, FILES_AT_ONCE)) yield slice.map(toIndexLine)
  }
  const openIndex = async (): Promise<Readable> =>
    Readable.from(streamCsv(INDEX_HEADINGS.split(' '), indexLines()), { objectMode: false })
  return streamZip([
    { path: 'index.csv', open: openIndex },
    ...files.map(({ path, made }) => ({
      path,
      modifiedAtMs: made.submitted_at,
      open: async () => (await selectSource(db.primary, { submissionId: made.id }))[0]?.source ?? '',
    })),
  ])
}
