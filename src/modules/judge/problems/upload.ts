import type { FastifyRequest } from 'fastify'
import { ImportResult, MAX_UPLOAD_BYTES, ProblemParams } from '../../../contracts/judge/problems.ts'
import { EditQuery, ProblemSetup, StatementParams, TestsUploadQuery } from '../../../contracts/judge/setting.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import { acceptForms } from '../../../platform/http/forms.ts'
import type { RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { PACKAGE_LIMITS } from '../packages/limits.ts'
import { FILE_FORM, type FormFiles, type FormLimits, withFormFiles } from './form-files.ts'
import { importPackage } from './import-package.ts'
import { editOf } from './setting/routes.ts'
import { addFiles, putPdfStatement } from './setting/statements.ts'
import { uploadTests } from './setting/tests.ts'

export const UPLOAD_RATE: RateLimitRule = {
  name: 'judge-uploads',
  allowed: 120,
  windowMs: HOUR_MS,
  message: 'Too many uploads from this account',
}

const PACKAGE: FormLimits = { files: 1, bytes: MAX_UPLOAD_BYTES }
const TESTS: FormLimits = { files: 900, bytes: MAX_UPLOAD_BYTES }
const ASSETS: FormLimits = { files: 20, bytes: PACKAGE_LIMITS.assetBytes }
const PDF: FormLimits = { files: 1, bytes: PACKAGE_LIMITS.assetBytes }

const EDIT_FORM = { ...FILE_FORM, params: ProblemParams, querystring: EditQuery, response: { 200: ProblemSetup } }

/** Give it a scope of its own, so that no other route takes a form. */
export async function uploadRoutes(api: Api, judge: JudgeContext): Promise<void> {
  await acceptForms(api)
  const config = { access: 'setter' } as const

  async function receive<Result>(
    request: FastifyRequest,
    limits: FormLimits,
    use: (files: FormFiles, folder: string) => Promise<Result>,
  ): Promise<Result> {
    await judge.rateLimits.uploads.consume(requireUser(request).id)
    return withFormFiles(request, limits, use)
  }

  api.post(
    '/problems/import',
    {
      config,
      schema: {
        ...FILE_FORM,
        summary: 'Upload a problem package',
        description: `A multipart form whose \`file\` has at most ${MAX_UPLOAD_BYTES} bytes: a zip of an ICPC, Polygon, Hydro or FPS package or of plain tests, or a bare FPS XML file. Its problems start hidden. The answer is 200 if all of them were already there.`,
        response: { 200: ImportResult, 201: ImportResult },
      },
    },
    async (request, reply) => {
      const uploader = requireUser(request)
      const result = await receive(request, PACKAGE, ([{ path, name }]) =>
        importPackage(judge, path, { ownerId: uploader.id, uploader, visibility: 'hidden', name }),
      )
      return reply.code(result.problems.some((problem) => problem.is_new) ? 201 : 200).send(result)
    },
  )

  api.post(
    '/problems/:id/tests',
    {
      config,
      schema: {
        ...EDIT_FORM,
        summary: 'Upload tests',
        description: `Up to ${TESTS.files} \`file\` fields: inputs and answers such as 1.in and 1.ans, or zips of them. A test replaces the one of its name.`,
        querystring: TestsUploadQuery,
      },
    },
    async (request) => {
      const edit = await editOf(judge, request, request.query)
      return receive(request, TESTS, (files, folder) => uploadTests(edit, files, folder, request.query.group))
    },
  )

  api.post(
    '/problems/:id/files',
    {
      config,
      schema: {
        ...EDIT_FORM,
        summary: 'Upload pictures for the statements, or any other files for solvers to download',
      },
    },
    async (request) => {
      const edit = await editOf(judge, request, request.query)
      return receive(request, ASSETS, (files) => addFiles(edit, files))
    },
  )

  api.put(
    '/problems/:id/statements/:language/pdf',
    { config, schema: { ...EDIT_FORM, summary: 'Use a PDF as the statement', params: StatementParams } },
    async (request) => {
      const edit = await editOf(judge, request, request.query)
      return receive(request, PDF, ([file]) => putPdfStatement(edit, request.params.language, file))
    },
  )
}
