import { IdParams, NoContent } from '../../../contracts/common.ts'
import { FeedPage, FeedQuery, News, NewsQuery } from '../../../contracts/feed/timeline.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { dismissPost, undoDismissal } from '../ranking/dismissals.ts'
import { countNews, readFeed } from './timeline.ts'

export function timelineRoutes(api: Api, feed: FeedContext): void {
  const config = { access: 'user' } as const
  api.get(
    '/feed',
    { config, schema: { summary: 'Read your home feed', querystring: FeedQuery, response: { 200: FeedPage } } },
    (request) => readFeed(feed, requireUser(request), request.query),
  )

  api.get(
    '/feed/news',
    {
      config,
      schema: { summary: 'Count the new posts in your home feed', querystring: NewsQuery, response: { 200: News } },
    },
    (request) => countNews(feed, requireUser(request), request.query),
  )

  api.put(
    '/posts/:id/not-interested',
    {
      config,
      schema: { summary: 'Keep a post out of your ranked feed', params: IdParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await dismissPost(feed, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/posts/:id/not-interested',
    { config, schema: { summary: 'Undo "not interested"', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await undoDismissal(feed, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )
}
