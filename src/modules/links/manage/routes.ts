import { NoContent, pageOf } from '../../../contracts/common.ts'
import { BulkChange, BulkResults, ChosenLinks, NewLinks } from '../../../contracts/links/bulk.ts'
import {
  DomainQuery,
  Link,
  LinkChange,
  LinkParams,
  LinkQuery,
  LinkStats,
  MadeLink,
  NewLink,
} from '../../../contracts/links/links.ts'
import { TagChange, TagCount, TagProgress, TagQuery, TagsQuery } from '../../../contracts/links/tags.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { addressOf, callerOf, callerOrGuestOf } from './access.ts'
import { changeMany, deleteMany, shortenMany } from './bulk.ts'
import { changeLink, deleteLink } from './change.ts'
import { shorten } from './create.ts'
import { listLinks, readLink } from './read.ts'
import { changeTag, listTags } from './tags.ts'

const config = { access: 'user' } as const

export function linkRoutes(api: Api, links: LinksContext): void {
  const oneLink = { params: LinkParams, querystring: DomainQuery }

  api.post(
    '/shorten',
    {
      config: { access: links.limits.allowsAnonymous ? 'public' : 'user' },
      schema: { summary: 'Make a short link', body: NewLink, response: { 200: MadeLink } },
    },
    (request) => shorten(links, callerOrGuestOf(request), request.body),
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

  for (const path of ['/links/:short_key', '/stats/:short_key']) {
    api.get(
      path,
      { config, schema: { summary: 'Read a link and its clicks', ...oneLink, response: { 200: LinkStats } } },
      async (request) => readLink(links, requireUser(request), await addressOf(links, request)),
    )
  }

  api.patch(
    '/links/:short_key',
    { config, schema: { summary: 'Change a link', ...oneLink, body: LinkChange, response: { 200: Link } } },
    async (request) => changeLink(links, callerOf(request), await addressOf(links, request), request.body),
  )

  api.delete(
    '/links/:short_key',
    { config, schema: { summary: 'Delete a link for good', ...oneLink, response: { 204: NoContent } } },
    async (request, reply) => {
      await deleteLink(links, requireUser(request), await addressOf(links, request))
      return reply.code(204).send(null)
    },
  )
}

export function bulkRoutes(api: Api, links: LinksContext): void {
  const response = { 200: BulkResults }

  api.post('/shorten/bulk', { config, schema: { summary: 'Make many links', body: NewLinks, response } }, (request) =>
    shortenMany(links, callerOf(request), request.body),
  )

  api.patch('/links', { config, schema: { summary: 'Change many links', body: BulkChange, response } }, (request) =>
    changeMany(links, requireUser(request), request.body),
  )

  api.post(
    '/links/delete',
    { config, schema: { summary: 'Delete many links for good', body: ChosenLinks, response } },
    (request) => deleteMany(links, requireUser(request), request.body),
  )
}

export function tagRoutes(api: Api, links: LinksContext): void {
  const oneTag = { querystring: TagQuery, response: { 200: TagProgress } }

  api.get(
    '/link-tags',
    {
      config,
      schema: { summary: 'List your tags by name', querystring: TagsQuery, response: { 200: pageOf(TagCount) } },
    },
    (request) => listTags(links, requireUser(request), request.query),
  )

  api.patch('/link-tags', { config, schema: { summary: 'Rename a tag', ...oneTag, body: TagChange } }, (request) =>
    changeTag(links, requireUser(request), request.query, request.body.name),
  )

  api.delete('/link-tags', { config, schema: { summary: 'Take a tag off all its links', ...oneTag } }, (request) =>
    changeTag(links, requireUser(request), request.query, null),
  )
}
