import { IdParams, NoContent, pageOf } from '../../../contracts/common.ts'
import { Grounds, Report, ReportQuery } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { ReportQueue } from './reports.ts'

export function reportRoutes(api: Api, reports: ReportQueue): void {
  const config = { access: 'admin' } as const
  const decision = { params: IdParams, response: { 204: NoContent } }

  api.get(
    '/admin/reports',
    {
      config,
      schema: { summary: 'List reports, newest first', querystring: ReportQuery, response: { 200: pageOf(Report) } },
    },
    (request) => reports.list(requireUser(request), request.query),
  )

  api.post(
    '/admin/reports/:id/uphold',
    { config, schema: { summary: 'Take the reported thing down, and close its reports', body: Grounds, ...decision } },
    async (request, reply) => {
      await reports.uphold(requireUser(request), request.params.id, request.body.reason)
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/admin/reports/:id/dismiss',
    { config, schema: { summary: 'Leave the reported thing as it is, and close its reports', ...decision } },
    async (request, reply) => {
      await reports.dismiss(requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
