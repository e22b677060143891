import type { FastifySchemaCompiler } from 'fastify'
import { z } from 'zod'
import {
  batchOf,
  ImportedFollow,
  ImportedPost,
  ImportedUser,
  type ImportOutcome,
  ImportResult,
} from '../../../contracts/feed/service.ts'
import type { Api } from '../../../platform/http/api.ts'
import { compileValidator } from '../../../platform/http/validation.ts'
import type { Apps } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { importFollows, importPosts, importUsers } from './imports.ts'

const CountedBatch = batchOf(z.unknown().transform(() => null))

/** A route's schema only documents its items. They are counted here and left as they came, to be checked in turn. */
const countItems: FastifySchemaCompiler<unknown> = (route) => {
  const check = compileValidator({ ...route, schema: CountedBatch })
  return (body) => ({ ...(check(body) as { error?: Error }), value: body })
}

export function importRoutes(api: Api, feed: FeedContext, apps: Apps): void {
  function importRoute(kind: string, item: z.ZodType, run: (items: unknown[]) => Promise<ImportOutcome[]>): void {
    api.post(
      `/service/imports/${kind}`,
      {
        config: { access: 'service' },
        validatorCompiler: countItems,
        schema: {
          summary: `Import ${kind}`,
          description: 'Each item has its own outcome, nobody is notified, and a repeat makes no doubles.',
          body: batchOf(item),
          response: { 200: ImportResult },
        },
      },
      async (request) => ({ items: await run(request.body.items) }),
    )
  }

  importRoute('users', ImportedUser, (items) => importUsers(apps, items))
  importRoute('follows', ImportedFollow, (items) => importFollows(feed, apps, items))
  importRoute('posts', ImportedPost, (items) => importPosts(feed, apps, items))
}
