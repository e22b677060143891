import { Readable } from 'node:stream'
import { IdParams } from '../../../../contracts/common.ts'
import { GradebookExportQuery, SourcesQuery } from '../../../../contracts/judge/courses/marks.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { sendUserFile } from '../../../../platform/http/send-file.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { CSV_TYPE } from '../../../../platform/tabular/write-csv.ts'
import { requireUser, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireAssignment, requireCourse } from '../access.ts'
import { exportMarks } from './csv.ts'
import { safeName } from './file-names.ts'
import { readSheet, readSheets, type Sheet } from './marking.ts'
import { listSources, zipSources } from './sources.ts'

type ReadSubject = (user: User, id: string) => Promise<{ courseId: string; title: string; sheets: Sheet[] }>

export function exportRoutes(api: Api, judge: JudgeContext, limit: RateLimit): void {
  const config = { access: 'user', viewCookie: true } as const

  const ofCourse: ReadSubject = async (user, id) => {
    const { course } = await requireCourse(judge, user, id, 'assistant')
    await limit.consume(user.id)
    return { courseId: id, title: course.title, sheets: await readSheets(judge.db.primary, id) }
  }
  const ofAssignment: ReadSubject = async (user, id) => {
    const { course, assignment } = await requireAssignment(judge, user, id, 'assistant')
    await limit.consume(user.id)
    return { courseId: course.id, title: assignment.title, sheets: [await readSheet(judge.db.primary, assignment)] }
  }

  for (const [path, table, whose, read] of [
    ['/courses/:id', 'gradebook', "a course's", ofCourse],
    ['/assignments/:id', 'marks', "an assignment's", ofAssignment],
  ] as const) {
    api.get(
      `${path}/${table}.csv`,
      {
        config,
        schema: { summary: `Export ${whose} marks as CSV`, params: IdParams, querystring: GradebookExportQuery },
      },
      async (request, reply) => {
        const { courseId, title, sheets } = await read(requireUser(request), request.params.id)
        const lines = Readable.from(await exportMarks(judge, courseId, sheets, request.query), { objectMode: false })
        return sendUserFile(reply, `${safeName(title)}.csv`, lines, CSV_TYPE)
      },
    )

    api.get(
      `${path}/sources.zip`,
      { config, schema: { summary: `Export ${whose} sources as a zip`, params: IdParams, querystring: SourcesQuery } },
      async (request, reply) => {
        const { courseId, title, sheets } = await read(requireUser(request), request.params.id)
        const sources = await listSources(judge, courseId, sheets, request.query)
        if (request.query.dry_run) return reply.send({ file_count: sources.length })
        return sendUserFile(reply, `${safeName(title)}.zip`, await zipSources(judge, sources), 'application/zip')
      },
    )
  }
}
