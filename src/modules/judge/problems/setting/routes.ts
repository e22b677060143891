import type { FastifyRequest } from 'fastify'
import { z } from 'zod'
import { NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import { ProblemFileParams, ProblemParams } from '../../../../contracts/judge/problems.ts'
import * as contract from '../../../../contracts/judge/setting.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { sendUserFile } from '../../../../platform/http/send-file.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireManaged } from '../access.ts'
import { FILE_RESPONSE } from '../routes.ts'
import type { ProblemRow } from '../tables.ts'
import { createProblem, deleteProblem } from './details.ts'
import { beginEdit, type Edit } from './edit.ts'
import { changeGrading, readProgramFile } from './grading.ts'
import { describeSetup } from './setup.ts'
import { putSolution } from './solutions.ts'
import { previewStatement, putStatement, removeFile, removeStatement } from './statements.ts'
import { changeScoring, changeTests, openTestFile, showTest } from './tests.ts'
import { listVersions, restoreVersion } from './versions.ts'

type ProblemRequest = FastifyRequest<{ Params: { id: string } }>

const config = { access: 'setter' } as const
const params = ProblemParams
/** Every edit answers with the problem's set-up as it now is. */
const EDIT = { params, response: { 200: contract.ProblemSetup } }
const REMOVAL = { ...EDIT, querystring: contract.EditQuery }

export function editOf(
  judge: JudgeContext,
  request: ProblemRequest,
  { revision }: { revision: number },
): Promise<Edit> {
  return beginEdit(judge, requireUser(request), request.params.id, revision)
}

export function managedOf(judge: JudgeContext, request: ProblemRequest): Promise<ProblemRow> {
  return requireManaged(judge, requireUser(request), request.params.id)
}

export function settingRoutes(api: Api, judge: JudgeContext): void {
  api.post(
    '/problems',
    {
      config,
      schema: {
        summary: 'Make an empty, hidden problem',
        body: contract.NewProblem,
        response: { 201: contract.ProblemSetup },
      },
    },
    async (request, reply) => reply.code(201).send(await createProblem(judge, requireUser(request), request.body)),
  )
  api.delete(
    '/problems/:id',
    { config, schema: { summary: 'Delete a problem that has no submissions', params, response: { 204: NoContent } } },
    async (request, reply) => {
      await deleteProblem(judge, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
  api.get(
    '/problems/:id/setup',
    { config, schema: { ...EDIT, summary: 'Read all that can be edited' } },
    async (request) => describeSetup(judge, await managedOf(judge, request)),
  )
  statementRoutes(api, judge)
  taskRoutes(api, judge)
  solutionRoutes(api, judge)
}

function statementRoutes(api: Api, judge: JudgeContext): void {
  api.put(
    '/problems/:id/statements/:language',
    {
      config,
      schema: {
        ...EDIT,
        summary: 'Write a statement',
        params: contract.StatementParams,
        body: contract.StatementChange,
      },
    },
    async (request) => putStatement(await editOf(judge, request, request.body), request.params.language, request.body),
  )
  api.delete(
    '/problems/:id/statements/:language',
    { config, schema: { ...REMOVAL, summary: 'Remove a statement', params: contract.StatementParams } },
    async (request) => removeStatement(await editOf(judge, request, request.query), request.params.language),
  )
  api.post(
    '/problems/:id/preview',
    {
      config,
      schema: {
        summary: 'Render a statement without saving it',
        params,
        body: contract.StatementText,
        response: { 200: contract.StatementPreview },
      },
    },
    async (request) => previewStatement(judge, await managedOf(judge, request), request.body),
  )
  api.delete(
    '/problems/:id/files/:file_id',
    { config, schema: { ...REMOVAL, summary: 'Remove a picture or an attachment', params: ProblemFileParams } },
    async (request) => removeFile(await editOf(judge, request, request.query), request.params.file_id, 'asset'),
  )
}

function taskRoutes(api: Api, judge: JudgeContext): void {
  const querystring = contract.NameQuery
  api.patch(
    '/problems/:id/tests',
    { config, schema: { ...EDIT, summary: 'Remove, add, change and order tests', body: contract.TestsChange } },
    async (request) => changeTests(await editOf(judge, request, request.body), request.body),
  )
  api.get(
    '/problems/:id/test',
    {
      config,
      schema: { summary: 'Read a test, or its start', params, querystring, response: { 200: contract.TestText } },
    },
    async (request) => showTest(judge, await managedOf(judge, request), request.query.name),
  )
  api.get(
    '/problems/:id/test/:part',
    {
      config: { ...config, viewCookie: true },
      schema: {
        summary: "Download a test's input or answer",
        params: contract.TestFileParams,
        querystring,
        response: FILE_RESPONSE,
      },
    },
    async (request, reply) => {
      const problem = await managedOf(judge, request)
      const { name, content } = await openTestFile(judge, problem, request.query.name, request.params.part)
      return sendUserFile(reply, name, content)
    },
  )
  api.put(
    '/problems/:id/groups',
    { config, schema: { ...EDIT, summary: 'Set the scored groups', body: contract.ScoringChange } },
    async (request) => changeScoring(await editOf(judge, request, request.body), request.body),
  )
  api.patch(
    '/problems/:id/grading',
    {
      config,
      schema: { ...EDIT, summary: 'Change the limits and how output is checked', body: contract.GradingChange },
    },
    async (request) => changeGrading(await editOf(judge, request, request.body), request.body),
  )
  api.get(
    '/problems/:id/programs/:role',
    {
      config,
      schema: {
        summary: 'Read a file of the checker or the interactor',
        params: contract.ProgramFileParams,
        querystring,
        response: { 200: z.object({ source: z.string() }) },
      },
    },
    async (request) => readProgramFile(judge, await managedOf(judge, request), request.params.role, request.query.name),
  )
  api.get(
    '/problems/:id/versions',
    {
      config,
      schema: {
        summary: 'List versions, newest first',
        params,
        querystring: PageQuery,
        response: { 200: pageOf(contract.ProblemVersion) },
      },
    },
    async (request) => listVersions(judge, await managedOf(judge, request), request.query),
  )
  api.post(
    '/problems/:id/versions/:version/restore',
    {
      config,
      schema: {
        ...EDIT,
        summary: 'Copy an earlier version to a new one',
        params: contract.VersionParams,
        body: contract.Edit,
      },
    },
    async (request) => restoreVersion(await editOf(judge, request, request.body), request.params.version),
  )
}

function solutionRoutes(api: Api, judge: JudgeContext): void {
  const body = contract.SolutionChange
  api.post(
    '/problems/:id/solutions',
    { config, schema: { ...EDIT, summary: 'Add a solution', body } },
    async (request) => putSolution(await editOf(judge, request, request.body), undefined, request.body),
  )
  api.put(
    '/problems/:id/solutions/:file_id',
    { config, schema: { ...EDIT, summary: 'Change a solution', params: ProblemFileParams, body } },
    async (request) => putSolution(await editOf(judge, request, request.body), request.params.file_id, request.body),
  )
  api.delete(
    '/problems/:id/solutions/:file_id',
    { config, schema: { ...REMOVAL, summary: 'Remove a solution', params: ProblemFileParams } },
    async (request) => removeFile(await editOf(judge, request, request.query), request.params.file_id, 'solution'),
  )
}
