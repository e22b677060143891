import { ActivitySharing, ActivitySharingChange } from '../../../contracts/activity.ts'
import { ContestAnnouncement } from '../../../contracts/feed/activity.ts'
import { NewPostHeaders, Post } from '../../../contracts/feed/posts.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { announceContest } from './announce.ts'
import { changeSharing, readSharing } from './choices.ts'
import type { CardPort } from './port.ts'

export function activityRoutes(api: Api, feed: FeedContext, cards: CardPort): void {
  api.get(
    '/me/activity-sharing',
    {
      config: { access: 'user' },
      schema: { summary: 'Read what you share with your followers', response: { 200: ActivitySharing } },
    },
    (request) => readSharing(feed, requireUser(request)),
  )

  api.patch(
    '/me/activity-sharing',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Choose whether to share your first solves and contest results from now on',
        body: ActivitySharingChange,
        response: { 200: ActivitySharing },
      },
    },
    (request) => changeSharing(feed, requireUser(request), request.body),
  )

  api.post(
    '/feed/contest-announcements',
    {
      config: { access: 'user', fills: 'feed' },
      schema: {
        summary: 'Announce a contest that you organise, in a public post',
        headers: NewPostHeaders,
        body: ContestAnnouncement,
        response: { 201: Post },
      },
    },
    async (request, reply) => {
      const key = request.headers['idempotency-key']
      return reply.code(201).send(await announceContest(feed, cards, requireUser(request), request.body, key))
    },
  )
}
