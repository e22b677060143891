import type { FastifyRequest } from 'fastify'
import { NoContent, pageOf } from '../../../contracts/common.ts'
import {
  DomainQuery,
  Link,
  LinkChange,
  LinkParams,
  LinkQuery,
  LinkStats,
  NewLink,
} from '../../../contracts/links/links.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { resolveDomain } from '../domains/names.ts'
import type { LinkAddress } from '../tables.ts'
import { changeLink, deleteLink } from './change.ts'
import { shorten } from './create.ts'
import { listLinks, readStats } from './read.ts'

interface NamesLink {
  params: { short_key: string }
  query: { domain?: string | undefined }
}

function callerOf(request: FastifyRequest): Caller {
  return { user: requireUser(request), address: request.ip, origin: `${request.protocol}://${request.host}` }
}

export function linkRoutes(api: Api, links: LinksContext): void {
  const config = { access: 'user' } as const
  const oneLink = { params: LinkParams, querystring: DomainQuery }
  const addressOf = ({ params, query }: NamesLink): LinkAddress => ({
    short_key: params.short_key,
    domain: resolveDomain(query.domain, links.publicUrl()),
  })

  api.post(
    '/shorten',
    { config, schema: { summary: 'Make a short link', body: NewLink, response: { 200: Link } } },
    (request) => shorten(links, callerOf(request), request.body),
  )

  api.get(
    '/links',
    {
      config,
      schema: {
        summary: 'List your links, newest first',
        querystring: LinkQuery,
        response: { 200: pageOf(LinkStats) },
      },
    },
    (request) => listLinks(links, callerOf(request), request.query),
  )

  api.get(
    '/stats/:short_key',
    { config, schema: { summary: 'Read a link and its clicks', ...oneLink, response: { 200: LinkStats } } },
    (request) => readStats(links, requireUser(request), addressOf(request)),
  )

  api.patch(
    '/links/:short_key',
    { config, schema: { summary: 'Change a link', ...oneLink, body: LinkChange, response: { 200: Link } } },
    (request) => changeLink(links, callerOf(request), addressOf(request), request.body),
  )

  api.delete(
    '/links/:short_key',
    { config, schema: { summary: 'Delete a link for good', ...oneLink, response: { 204: NoContent } } },
    async (request, reply) => {
      await deleteLink(links, requireUser(request), addressOf(request))
      return reply.code(204).send(null)
    },
  )
}
