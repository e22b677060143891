import { IdParams } from '../../../../contracts/common.ts'
import {
  CourseRanking,
  CourseRankingQuery,
  CourseRankingSettings,
  Gradebook,
  GradebookQuery,
  MarkReport,
  NewMarkOverride,
  OverrideTarget,
  OwnMarks,
  ReportParams,
} from '../../../../contracts/judge/courses/marks.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import { requireAssignment, requireCourse } from '../access.ts'
import { readAssignmentMarks, readGradebook } from './gradebook.ts'
import { type OverrideContext, overrideMark, restoreMark } from './overrides.ts'
import { type ReadRanking, setRankingSettings } from './ranking.ts'
import { readOwnMarks, readReport } from './reports.ts'

export function markRoutes(api: Api, judge: OverrideContext, readRanking: ReadRanking): void {
  const config = { access: 'user' } as const
  const table = { params: IdParams, querystring: GradebookQuery, response: { 200: Gradebook } }
  const report = { params: ReportParams, response: { 200: MarkReport } }

  api.get(
    '/courses/:id/gradebook',
    { config, schema: { summary: "Read a course's gradebook: students by assignments", ...table } },
    async (request) =>
      readGradebook(
        judge,
        await requireCourse(judge, requireUser(request), request.params.id, 'assistant'),
        request.query,
      ),
  )

  api.get(
    '/courses/:id/marks',
    { config, schema: { summary: "Read one's own marks in a course", params: IdParams, response: { 200: OwnMarks } } },
    async (request) => readOwnMarks(judge, await requireCourse(judge, requireUser(request), request.params.id)),
  )

  api.get(
    '/assignments/:id/marks',
    { config, schema: { summary: "Read an assignment's marks: students by problems", ...table } },
    async (request) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      return readAssignmentMarks(judge, access, request.query)
    },
  )

  api.get(
    '/assignments/:id/marks/:user_id',
    { config, schema: { summary: "Read one student's mark, down to the submissions", ...report } },
    async (request) =>
      readReport(
        judge,
        await requireAssignment(judge, requireUser(request), request.params.id),
        request.params.user_id,
      ),
  )

  api.put(
    '/assignments/:id/marks/:user_id/override',
    {
      config,
      schema: {
        summary: "Comment on a student's problem or assignment, and override its points",
        body: NewMarkOverride,
        ...report,
      },
    },
    async (request) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await overrideMark(judge, access, request.params.user_id, request.body)
      return readReport(judge, access, request.params.user_id)
    },
  )

  api.delete(
    '/assignments/:id/marks/:user_id/override',
    { config, schema: { summary: 'Take a comment and its points back', querystring: OverrideTarget, ...report } },
    async (request) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await restoreMark(judge, access, request.params.user_id, request.query)
      return readReport(judge, access, request.params.user_id)
    },
  )

  api.get(
    '/courses/:id/ranking',
    {
      config,
      schema: {
        summary: "Read a course's ranking, best first",
        description: 'Exams and held results are not in it. The live topic `course:ID` says when to read it again.',
        params: IdParams,
        querystring: CourseRankingQuery,
        response: { 200: CourseRanking },
      },
    },
    async (request) => readRanking(await requireCourse(judge, requireUser(request), request.params.id), request.query),
  )

  api.put(
    '/courses/:id/ranking/settings',
    {
      config,
      schema: {
        summary: 'Choose what the ranking shows to students',
        params: IdParams,
        body: CourseRankingSettings,
        response: { 200: CourseRankingSettings },
      },
    },
    async (request) => {
      const access = await requireCourse(judge, requireUser(request), request.params.id, 'teacher')
      await setRankingSettings(judge, access, request.body)
      return request.body
    },
  )
}
