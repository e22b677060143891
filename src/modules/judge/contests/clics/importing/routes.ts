import multipart from '@fastify/multipart'
import { z } from 'zod'
import { ContestImport, ContestImportQuery, MAX_FEED_BYTES } from '../../../../../contracts/judge/contests/clics.ts'
import type { Api } from '../../../../../platform/http/api.ts'
import { compileValidator } from '../../../../../platform/http/validation.ts'
import { requireUser } from '../../../../accounts/index.ts'
import type { JudgeContext } from '../../../context.ts'
import { withFormFiles } from '../../../problems/form-files.ts'
import { importContest } from './import-contest.ts'

/** Give it a scope of its own, so that no other route takes a form. */
export async function importRoutes(api: Api, judge: JudgeContext): Promise<void> {
  await api.register(multipart, { limits: { fields: 10, fieldSize: 1024 } })
  // The body's schema only documents the form, which is checked as it streams in.
  api.setValidatorCompiler<z.ZodType>((part) => (part.httpPart === 'body' ? () => true : compileValidator(part)))

  api.post(
    '/contests/import',
    {
      config: { access: 'setter' },
      schema: {
        summary: 'Import a past contest from a CLICS event feed',
        description: `A multipart form whose \`file\`, gzipped or not, has at most ${MAX_FEED_BYTES} bytes. The contest is public. The answer is 200 if you had already imported this feed.`,
        consumes: ['multipart/form-data'],
        body: z.object({ file: z.file() }),
        querystring: ContestImportQuery,
        response: { 200: ContestImport, 201: ContestImport },
      },
    },
    async (request, reply) => {
      const owner = requireUser(request)
      await judge.rateLimits.uploads.consume(owner.id)
      const result = await withFormFiles(request, { files: 1, bytes: MAX_FEED_BYTES }, ([{ path }]) =>
        importContest(judge, path, { owner, isUnfinished: request.query.unfinished }),
      )
      return reply.code(result.is_new ? 201 : 200).send(result)
    },
  )
}
