import { z } from 'zod'
import { PageQuery, pageOf } from '../../../contracts/common.ts'
import {
  Problem,
  ProblemChange,
  ProblemFileParams,
  ProblemParams,
  ProblemQuery,
  ProblemSummary,
  SampleParams,
  Solution,
  SolutionSummary,
  TagCount,
} from '../../../contracts/judge/problems.ts'
import type { Api } from '../../../platform/http/api.ts'
import { sendUserFile } from '../../../platform/http/send-file.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { exportPackage } from './export-package.ts'
import { listSolutions, openSampleFile, openStatementFile, showSolution } from './files.ts'
import { listProblems, listTags, showProblem } from './problems.ts'
import { changeProblem } from './setting/details.ts'

export const FILE_RESPONSE = { 200: { content: { '*/*': { schema: z.unknown() } }, description: 'The file' } }

export function problemRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'public' } as const
  const fileConfig = { ...config, viewCookie: true, allowConfined: true }

  api.get(
    '/problems',
    {
      config,
      schema: {
        summary: 'List problems, oldest first',
        querystring: ProblemQuery,
        response: { 200: pageOf(ProblemSummary) },
      },
    },
    (request) => listProblems(judge, optionalUser(request), request.query),
  )

  api.get(
    '/problem-tags',
    {
      config,
      schema: { summary: 'List the tags of problems, the most used first', response: { 200: pageOf(TagCount) } },
    },
    (request) => listTags(judge, optionalUser(request)),
  )

  api.get(
    '/problems/:id',
    { config, schema: { summary: 'Read a problem', params: ProblemParams, response: { 200: Problem } } },
    (request) => showProblem(judge, optionalUser(request), request.params.id),
  )

  api.patch(
    '/problems/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: "Change a problem's title, slug, tags, difficulty or credit, or who sees it",
        params: ProblemParams,
        body: ProblemChange,
        response: { 200: Problem },
      },
    },
    (request) => changeProblem(judge, requireUser(request), request.params.id, request.body),
  )

  api.get(
    '/problems/:id/files/:file_id',
    {
      config: fileConfig,
      schema: { summary: 'Get a picture, a PDF or an attachment', params: ProblemFileParams, response: FILE_RESPONSE },
    },
    async (request, reply) => {
      const { id, file_id } = request.params
      const { name, content } = await openStatementFile(judge, optionalUser(request), id, file_id)
      return sendUserFile(reply, name, content)
    },
  )

  api.get(
    '/problems/:id/samples/:number/:part',
    {
      config: fileConfig,
      schema: { summary: 'Download a whole sample', params: SampleParams, response: FILE_RESPONSE },
    },
    async (request, reply) => {
      const { name, content } = await openSampleFile(judge, optionalUser(request), request.params)
      return sendUserFile(reply, name, content)
    },
  )

  api.get(
    '/problems/:id/package',
    {
      config: { access: 'user', viewCookie: true },
      schema: {
        summary: 'Export a problem as an ICPC package',
        params: ProblemParams,
        querystring: z.object({
          dry_run: z.stringbool().optional().describe('Only answer {differences}: what other systems cannot judge'),
        }),
        response: FILE_RESPONSE,
      },
    },
    async (request, reply) => {
      const { name, differences, open } = await exportPackage(judge, requireUser(request), request.params.id)
      return request.query.dry_run ? reply.send({ differences }) : sendUserFile(reply, name, await open())
    },
  )

  api.get(
    '/problems/:id/solutions',
    {
      config,
      schema: {
        summary: "List a problem's solutions",
        params: ProblemParams,
        querystring: PageQuery,
        response: { 200: pageOf(SolutionSummary) },
      },
    },
    (request) => listSolutions(judge, optionalUser(request), request.params.id, request.query),
  )

  api.get(
    '/problems/:id/solutions/:file_id',
    { config, schema: { summary: 'Read a solution', params: ProblemFileParams, response: { 200: Solution } } },
    (request) => showSolution(judge, optionalUser(request), request.params.id, request.params.file_id),
  )
}
