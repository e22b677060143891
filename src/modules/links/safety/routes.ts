import { NoContent } from '../../../contracts/common.ts'
import { DomainQuery, LinkParams } from '../../../contracts/links/links.ts'
import { ScreeningInfo, TakeDown } from '../../../contracts/links/safety.ts'
import { NewReport } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { ModuleDeps } from '../../site/index.ts'
import { addressOf, requireLink } from '../manage/access.ts'
import type { Safety } from './context.ts'
import { visitedAt } from './refs.ts'
import { reportLink } from './reporting.ts'
import { explainTakeDown } from './take-downs/inspect.ts'

export function safetyRoutes(api: Api, safety: Safety, deps: ModuleDeps): void {
  const { links } = safety
  const oneLink = { params: LinkParams, querystring: DomainQuery }

  api.get(
    '/link-screening',
    {
      config: { access: 'anonymous' },
      schema: { summary: 'Whether targets are checked with Google Safe Browsing', response: { 200: ScreeningInfo } },
    },
    () => ({ uses_safe_browsing: safety.settings.safeBrowsing !== undefined }),
  )

  api.post(
    '/links/:short_key/reports',
    {
      config: { access: 'public' },
      schema: { summary: 'Report a link to the admins', ...oneLink, body: NewReport, response: { 204: NoContent } },
    },
    async (request, reply) => {
      const reporter = { user: optionalUser(request), address: request.ip }
      await reportLink(
        deps,
        reporter,
        visitedAt(links, request.query.domain ?? '', request.params.short_key),
        request.body,
      )
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/links/:short_key/take-down',
    {
      config: { access: 'user' },
      schema: { summary: 'Why your link was taken down', ...oneLink, response: { 200: TakeDown } },
    },
    async (request) =>
      explainTakeDown(safety, await requireLink(links, requireUser(request), await addressOf(links, request))),
  )
}
