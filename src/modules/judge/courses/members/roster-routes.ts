import { Readable } from 'node:stream'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { z } from 'zod'
import { IdParams } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import { MAX_ROSTER_BYTES } from '../../../../contracts/judge/contests/accounts.ts'
import { MAX_STUDENTS } from '../../../../contracts/judge/courses/courses.ts'
import {
  CourseRosterCounts,
  CourseRosterOptions,
  CourseRosterPreview,
  StudentSlip,
  StudentSlips,
} from '../../../../contracts/judge/courses/members.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { acceptForms } from '../../../../platform/http/forms.ts'
import { CSV_TYPE, streamCsv } from '../../../../platform/tabular/write-csv.ts'
import { FILE_FORM, withFormFiles } from '../../problems/form-files.ts'
import type { Roster } from '../../rosters/roster.ts'
import type { CourseAccess } from '../access.ts'
import { type CourseRequest, courseOf } from '../setup/course-of.ts'
import type { MembersContext } from './context.ts'
import { importRoster } from './import-roster.ts'
import { readSlips, resetPassword } from './passwords.ts'
import { planRoster, previewOf } from './plan-roster.ts'
import { MemberParams } from './routes.ts'

const config = { access: 'user' } as const
const CSV_ROWS_AT_ONCE = 200

async function* csvBatches(slips: StudentSlip[]): AsyncGenerator<string[][]> {
  for (let at = 0; at < slips.length; at += CSV_ROWS_AT_ONCE, await yieldToOthers()) {
    yield slips.slice(at, at + CSV_ROWS_AT_ONCE).map((slip) => [slip.username, slip.password, slip.name, slip.class])
  }
}

export function passwordRoutes(api: Api, context: MembersContext): void {
  api.post(
    '/courses/:id/members/:user_id/reset-password',
    {
      config,
      schema: {
        summary: "Reset a student's password",
        description: 'Only of an account that your roster made, and that has no role. Ends its logins and keys.',
        params: MemberParams,
        response: { 200: StudentSlip },
      },
    },
    async (request) => resetPassword(context, await courseOf(context, request, 'teacher'), request.params.user_id),
  )

  const slips = {
    params: IdParams,
    description: 'It goes on the audit log, and is a POST so that a key that may only read cannot see passwords.',
  }

  api.post(
    '/courses/:id/slips',
    { config, schema: { ...slips, summary: "Read students' login slips", response: { 200: StudentSlips } } },
    async (request) => readSlips(context, await courseOf(context, request, 'teacher')),
  )

  api.post(
    '/courses/:id/slips.csv',
    {
      config,
      schema: {
        ...slips,
        summary: "Download students' usernames and passwords",
        response: { 200: { content: { 'text/csv': { schema: z.any() } } } },
      },
    },
    async (request, reply) => {
      const { slips } = await readSlips(context, await courseOf(context, request, 'teacher'))
      const csv = streamCsv(['username', 'password', 'name', 'class'], csvBatches(slips))
      return reply
        .header('content-disposition', 'attachment; filename="accounts.csv"')
        .type(CSV_TYPE)
        .send(Readable.from(csv, { objectMode: false }))
    },
  )
}

/** Give it a scope of its own, so that no other route takes a form. */
export async function rosterRoutes(api: Api, context: MembersContext): Promise<void> {
  await acceptForms(api)
  const form = {
    ...FILE_FORM,
    params: IdParams,
    querystring: CourseRosterOptions,
    description: 'The `file` is a roster as xlsx or CSV.',
  }

  async function receive(request: CourseRequest): Promise<{ access: CourseAccess; roster: Roster }> {
    const access = await courseOf(context, request, 'teacher')
    if (access.course.archived_at !== null) throw new Refusal('course_archived')
    await context.limits.rosters.consume(access.viewer.id)
    const roster = await withFormFiles(
      request,
      { files: 1, bytes: MAX_ROSTER_BYTES },
      ([{ path }]) => context.reader.call('readRoster', path, MAX_STUDENTS),
      () => courseOf(context, request, 'teacher'),
    )
    return { access, roster }
  }

  api.post(
    '/courses/:id/roster/preview',
    {
      config,
      schema: { ...form, summary: 'See what a roster would do to a course', response: { 200: CourseRosterPreview } },
    },
    async (request) => {
      const { access, roster } = await receive(request)
      return previewOf(roster, await planRoster(context, access.course.id, roster, request.query))
    },
  )

  api.post(
    '/courses/:id/roster',
    { config, schema: { ...form, summary: 'Add students from a roster', response: { 200: CourseRosterCounts } } },
    async (request) => {
      const { access, roster } = await receive(request)
      return importRoster(context, access, await planRoster(context, access.course.id, roster, request.query))
    },
  )
}
