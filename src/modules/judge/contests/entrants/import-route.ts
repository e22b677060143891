import { IdParams } from '../../../../contracts/common.ts'
import { ENTRANT_IMPORT_LIMITS } from '../../../../contracts/judge/contests/entrant-limits.ts'
import { EntrantImport, EntrantImportQuery } from '../../../../contracts/judge/contests/entrants.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { acceptForms } from '../../../../platform/http/forms.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { FILE_FORM, withFormFiles } from '../../problems/form-files.ts'
import { requireStaff } from '../access.ts'
import { importClicsFiles } from './import-files.ts'

/** Give it a scope of its own, so that no other route takes a form. */
export async function importRoute(api: Api, judge: JudgeContext): Promise<void> {
  await acceptForms(api)

  api.post(
    '/contests/:id/entrants/import',
    {
      config: { access: 'user', allowConfined: true },
      schema: {
        summary: 'Import teams, groups and organisations from CLICS files, or nothing if they have a fault',
        description:
          'A multipart form with one `file` for each of teams.json or teams.tsv, groups.json or groups.tsv, and organizations.json. What has a known id is updated.',
        ...FILE_FORM,
        params: IdParams,
        querystring: EntrantImportQuery,
        response: { 200: EntrantImport },
      },
    },
    async (request) => {
      const user = requireUser(request)
      const check = (): Promise<unknown> => requireStaff(judge, user, request.params.id, 'organiser')
      await check()
      await judge.rateLimits.uploads.consume(user.id)
      const files = await withFormFiles(
        request,
        ENTRANT_IMPORT_LIMITS,
        (saved) => judge.reader.call('readClicsUploads', saved),
        check,
      )
      return importClicsFiles(judge, user, request.params.id, files, { isDryRun: request.query.dry_run })
    },
  )
}
