import { extname } from 'node:path'
import { Refusal } from '../../../contracts/errors.ts'
import { OwnMarks } from '../../../contracts/judge/courses/marks.ts'
import { SubmissionSummary } from '../../../contracts/judge/submissions.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'
import type { User } from '../../accounts/index.ts'
import { listFile, walkPages } from '../../site/index.ts'
import { findAccess } from '../contests/access.ts'
import type { JudgeContext } from '../context.ts'
import { requireCourse } from '../courses/access.ts'
import { readOwnMarks } from '../courses/marks/reports.ts'
import type { Language } from '../languages/language.ts'
import { managedBy } from '../problems/access.ts'
import { listSubmissions } from '../submissions/lists.ts'
import { loadSource } from '../submissions/store.ts'
import { type Entry, selectCourseIds, selectEntries, selectOwnSubmissions, selectQuestions } from './store.ts'

const SLICE_ROWS = 20
/** A zip's list of files is held in memory. The sources beyond these are in submissions.json, as all are. */
const MAX_SOURCE_FILES = 10_000

async function describeEntry(judge: JudgeContext, user: User, { id, entrant_id, ...entry }: Entry): Promise<object[]> {
  const access = await findAccess(judge, user, id)
  return access ? [{ contest_id: id, title: access.contest.title, ...entry }] : []
}

async function describeCourse(judge: JudgeContext, user: User, id: string): Promise<object[]> {
  const access = await requireCourse(judge, user, id).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error
  })
  if (!access?.member) return []
  const { role, name, joined_at } = access.member
  const marks = role === 'student' ? OwnMarks.parse(await readOwnMarks(judge, access)).items : []
  return [{ id, title: access.course.title, role, name, joined_at, marks }]
}

/** Verdicts and marks come through the use cases and schemas of their routes, which leave out what is withheld. */
export async function exportJudgeData(
  judge: JudgeContext,
  languages: readonly Language[],
  user: User,
): Promise<ZipEntry[]> {
  const db = judge.db.primary
  const own =
    <Row extends { id: string }>(
      select: (reader: typeof db, userId: string, after: string, limit: number) => Promise<Row[]>,
      limit = SLICE_ROWS,
    ) =>
    () =>
      walkSlices((after) => select(db, user.id, after, limit), idOf)
  const problems = db
    .selectFrom('problems')
    .select(['id', 'slug', 'title', 'visibility', 'created_at'])
    .where('owner_id', '=', user.id)
    .$if(managedBy(user) === 'none', (query) => query.where('visibility', '=', 'public'))

  const files = [
    listFile(
      'submissions.json',
      () => walkPages((query) => listSubmissions(judge, user, { ...query, author: 'me' }), SLICE_ROWS),
      (rows) =>
        Promise.all(
          rows.map(async (row) => ({ ...SubmissionSummary.parse(row), source: await loadSource(db, row.id) })),
        ),
    ),
    listFile('contests.json', own(selectEntries), async (rows) =>
      (await Promise.all(rows.map((row) => describeEntry(judge, user, row)))).flat(),
    ),
    listFile('questions.json', own(selectQuestions)),
    listFile('courses.json', own(selectCourseIds, 1), async (rows) =>
      (await Promise.all(rows.map(({ id }) => describeCourse(judge, user, id)))).flat(),
    ),
    listFile('problems.json', () =>
      walkSlices((after) => problems.where('id', '>', after).orderBy('id').limit(100).execute(), idOf),
    ),
  ]
  const sources: ZipEntry[] = []
  for await (const rows of own(selectOwnSubmissions, 500)()) {
    for (const { id, language } of rows) {
      const extension = extname(languages.find((each) => each.id === language)?.sourceName ?? '') || '.txt'
      sources.push({ path: `sources/${id}${extension}`, open: () => loadSource(db, id) })
    }
    if (sources.length >= MAX_SOURCE_FILES) break
  }
  return files.concat(sources)
}
