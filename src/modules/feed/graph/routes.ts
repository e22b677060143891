import { UserQuery } from '../../../contracts/accounts.ts'
import { NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { FollowParams, PersonParams, Profile } from '../../../contracts/feed/people.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { follow, requireActor, unfollow } from './follows.ts'
import { listRelated, readProfile, searchPeople } from './people.ts'

const LISTS = [
  ['followers', "List a person's followers, the latest first"],
  ['following', 'List whom a person follows, the latest first'],
] as const

export function graphRoutes(api: Api, feed: FeedContext): void {
  api.get(
    '/users',
    {
      config: { access: 'user' },
      schema: {
        summary: 'List or search people, newest first',
        querystring: UserQuery,
        response: { 200: pageOf(Profile) },
      },
    },
    (request) => searchPeople(feed, requireUser(request), request.query),
  )

  api.get(
    '/users/:id',
    {
      config: { access: 'public' },
      schema: { summary: 'Read a profile', params: PersonParams, response: { 200: Profile } },
    },
    (request) => readProfile(feed, optionalUser(request), request.params.id),
  )

  for (const [direction, summary] of LISTS) {
    api.get(
      `/users/:id/${direction}`,
      {
        config: { access: 'user' },
        schema: { summary, params: PersonParams, querystring: PageQuery, response: { 200: pageOf(Profile) } },
      },
      (request) => listRelated(feed, requireUser(request), request.params.id, direction, request.query),
    )
  }

  api.put(
    '/users/:id/following/:author_id',
    {
      config: { access: 'user' },
      schema: { summary: 'Follow a person', params: FollowParams, response: { 200: Profile } },
    },
    async (request) => {
      const follower = await requireActor(feed, requireUser(request), request.params.id)
      return follow(feed, follower, request.params.author_id)
    },
  )

  api.delete(
    '/users/:id/following/:author_id',
    {
      config: { access: 'user' },
      schema: { summary: 'Stop following a person', params: FollowParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      const follower = await requireActor(feed, requireUser(request), request.params.id)
      await unfollow(feed, follower, request.params.author_id)
      return reply.code(204).send(null)
    },
  )
}
