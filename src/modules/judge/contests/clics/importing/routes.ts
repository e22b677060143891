import { ContestImport, ContestImportQuery, MAX_FEED_BYTES } from '../../../../../contracts/judge/contests/clics.ts'
import type { Api } from '../../../../../platform/http/api.ts'
import { acceptForms } from '../../../../../platform/http/forms.ts'
import { requireUser } from '../../../../accounts/index.ts'
import type { JudgeContext } from '../../../context.ts'
import { FILE_FORM, withFormFiles } from '../../../problems/form-files.ts'
import { importContest } from './import-contest.ts'

/** Give it a scope of its own, so that no other route takes a form. */
export async function importRoutes(api: Api, judge: JudgeContext): Promise<void> {
  await acceptForms(api)

  api.post(
    '/contests/import',
    {
      config: { access: 'setter' },
      schema: {
        summary: 'Import a past contest from a CLICS event feed',
        description: `A multipart form whose \`file\`, gzipped or not, has at most ${MAX_FEED_BYTES} bytes. The contest is public. The answer is 200 if you had already imported this feed.`,
        ...FILE_FORM,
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
