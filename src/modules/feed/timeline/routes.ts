import { pageOf } from '../../../contracts/common.ts'
import { Post } from '../../../contracts/feed/posts.ts'
import { FeedQuery } from '../../../contracts/feed/timeline.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { readFeed } from './timeline.ts'

export function timelineRoutes(api: Api, feed: FeedContext): void {
  api.get(
    '/feed',
    {
      config: { access: 'user' },
      schema: { summary: 'Read your home feed', querystring: FeedQuery, response: { 200: pageOf(Post) } },
    },
    (request) => readFeed(feed, requireUser(request), request.query),
  )
}
