import { readFile } from 'node:fs/promises'
import multipart from '@fastify/multipart'
import { z } from 'zod'
import { IdParams } from '../../../../contracts/common.ts'
import { ENTRANT_IMPORT_LIMITS } from '../../../../contracts/judge/contests/entrant-limits.ts'
import { EntrantImport, EntrantImportQuery } from '../../../../contracts/judge/contests/entrants.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { compileValidator } from '../../../../platform/http/validation.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { withFormFiles } from '../../problems/form-files.ts'
import { requireStaff } from '../access.ts'
import { importClicsFiles } from './import-files.ts'
import { readClicsFiles } from './read-files.ts'

/** Give it a scope of its own, so that no other route takes a form. */
export async function importRoute(api: Api, judge: JudgeContext): Promise<void> {
  await api.register(multipart, { limits: { fields: 10, fieldSize: 1024 } })
  // The body's schema only documents the form, which is checked as it streams in.
  api.setValidatorCompiler<z.ZodType>((part) => (part.httpPart === 'body' ? () => true : compileValidator(part)))

  api.post(
    '/contests/:id/entrants/import',
    {
      config: { access: 'user', allowConfined: true },
      schema: {
        summary: 'Import teams, groups and organisations from CLICS files, or nothing if they have a fault',
        description:
          'A multipart form with one `file` for each of teams.json or teams.tsv, groups.json or groups.tsv, and organizations.json. What has a known id is updated.',
        consumes: ['multipart/form-data'],
        params: IdParams,
        querystring: EntrantImportQuery,
        body: z.object({ file: z.file() }),
        response: { 200: EntrantImport },
      },
    },
    async (request) => {
      const user = requireUser(request)
      await requireStaff(judge, user, request.params.id, 'organiser')
      await judge.rateLimits.uploads.consume(user.id)
      const files = await withFormFiles(request, ENTRANT_IMPORT_LIMITS, (saved) =>
        Promise.all(saved.map(async ({ name, path }) => ({ name: name.slice(-100), bytes: await readFile(path) }))),
      )
      return importClicsFiles(judge, user, request.params.id, readClicsFiles(files), {
        isDryRun: request.query.dry_run,
      })
    },
  )
}
