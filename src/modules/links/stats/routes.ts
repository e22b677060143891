import { Readable } from 'node:stream'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { LinkParams } from '../../../contracts/links/links.ts'
import {
  LinkCsvQuery,
  LinkReport,
  LinkReportQuery,
  OverallCsvQuery,
  OverallReport,
  OverallReportQuery,
  RawClicksQuery,
} from '../../../contracts/links/stats.ts'
import type { Api } from '../../../platform/http/api.ts'
import { sendUserFile } from '../../../platform/http/send-file.ts'
import { requireUser } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { addressOf, requireLink } from '../manage/access.ts'
import type { LinkRow } from '../tables.ts'
import { rawClicksCsv } from './raw-clicks.ts'
import { reportCsv } from './report-csv.ts'
import { reportOnLink, reportOverall } from './reports.ts'

export function statsRoutes(api: Api, links: LinksContext): void {
  const config = { access: 'user' } as const
  const download = { ...config, viewCookie: true }
  const params = LinkParams
  const linkOf = async (request: FastifyRequest & Parameters<typeof addressOf>[1]): Promise<LinkRow> =>
    requireLink(links, requireUser(request), await addressOf(links, request))
  const sendCsv = (reply: FastifyReply, name: string, text: string | AsyncIterable<string>): FastifyReply =>
    sendUserFile(reply, `${name}.csv`, Readable.from(text))

  api.get(
    '/stats/:short_key/report',
    {
      config,
      schema: {
        summary: "Read a link's statistics",
        params,
        querystring: LinkReportQuery,
        response: { 200: LinkReport },
      },
    },
    async (request) => reportOnLink(links, await linkOf(request), request.query),
  )

  api.get(
    '/stats/:short_key/report.csv',
    {
      config: download,
      schema: { summary: "Download a table of a link's statistics", params, querystring: LinkCsvQuery },
    },
    async (request, reply) => {
      const { by } = request.query
      const link = await linkOf(request)
      return sendCsv(reply, `${link.short_key}-by-${by}`, reportCsv(await reportOnLink(links, link, request.query), by))
    },
  )

  api.get(
    '/stats/:short_key/clicks.csv',
    { config: download, schema: { summary: "Download a link's raw clicks", params, querystring: RawClicksQuery } },
    async (request, reply) => {
      const { month } = request.query
      const link = await linkOf(request)
      return sendCsv(reply, `${link.short_key}-clicks-${month ?? 'all'}`, rawClicksCsv(links, link, month))
    },
  )

  api.get(
    '/link-stats',
    {
      config,
      schema: {
        summary: 'Read the statistics of all your links, or of those with a tag',
        querystring: OverallReportQuery,
        response: { 200: OverallReport },
      },
    },
    (request) => reportOverall(links, requireUser(request), request.query),
  )

  api.get(
    '/link-stats.csv',
    {
      config: download,
      schema: { summary: 'Download a table of the statistics of your links', querystring: OverallCsvQuery },
    },
    async (request, reply) => {
      const { by, tag = 'links' } = request.query
      return sendCsv(
        reply,
        `${tag}-by-${by}`,
        reportCsv(await reportOverall(links, requireUser(request), request.query), by),
      )
    },
  )
}
