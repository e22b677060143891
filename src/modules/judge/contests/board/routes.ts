import { Readable } from 'node:stream'
import { IdParams } from '../../../../contracts/common.ts'
import { Scoreboard, ScoreboardExportQuery, ScoreboardQuery } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { addressKey, type RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { CSV_TYPE } from '../../../../platform/tabular/write-csv.ts'
import { optionalUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireContest } from '../access.ts'
import { exportScoreboard } from './csv.ts'
import type { ReadScoreboard } from './scoreboard.ts'

export function boardRoutes(api: Api, judge: JudgeContext, read: ReadScoreboard, exportLimit: RateLimit): void {
  api.get(
    '/contests/:id/scoreboard',
    {
      config: { access: 'public', allowConfined: true },
      schema: {
        summary: "Read a contest's scoreboard, best first",
        params: IdParams,
        querystring: ScoreboardQuery,
        response: { 200: Scoreboard },
      },
    },
    async (request) => read(await requireContest(judge, optionalUser(request), request.params.id), request.query),
  )

  api.get(
    '/contests/:id/scoreboard.csv',
    {
      config: { access: 'public', allowConfined: true, viewCookie: true },
      schema: { summary: "Export a contest's scoreboard as CSV", params: IdParams, querystring: ScoreboardExportQuery },
    },
    async (request, reply) => {
      const viewer = optionalUser(request)
      const access = await requireContest(judge, viewer, request.params.id)
      await exportLimit.consume(viewer?.id ?? addressKey(request.ip))
      const lines = await exportScoreboard(judge, access, request.query)
      return reply
        .header('cache-control', 'private, no-store')
        .header(
          'content-disposition',
          `attachment; filename="scoreboard${request.query.view === 'jury' ? '-jury' : ''}.csv"`,
        )
        .type(CSV_TYPE)
        .send(Readable.from(lines, { objectMode: false }))
    },
  )
}
