import type { FastifyRequest } from 'fastify'
import { UserQuery } from '../../../contracts/accounts.ts'
import { NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import {
  FollowParams,
  PairParams,
  PersonParams,
  Profile,
  RequestCount,
  Suggestion,
  SuggestionQuery,
} from '../../../contracts/feed/people.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { block, mute, unblock, unmute } from './blocks.ts'
import { follow, removeFollower, unfollow } from './follows.ts'
import { listOwn, listRelated, searchPeople } from './lists.ts'
import { requireActor } from './people.ts'
import { approveRequest, countRequests, rejectRequest } from './requests.ts'
import { suggestPeople } from './suggestions.ts'

const OPEN_LISTS = [
  ['followers', "List a person's followers, the latest first"],
  ['following', 'List whom a person follows, the latest first'],
] as const

const OWN_LISTS = [
  ['blocking', 'blocking', 'List whom you block, the latest first'],
  ['muting', 'muting', 'List whom you mute, the latest first'],
  ['follow-requests', 'requested_by', 'List who waits for your approval, the latest first'],
] as const

const BEGINNINGS = [
  ['blocking', block, 'Block a person'],
  ['muting', mute, 'Mute a person'],
  ['follow-requests', approveRequest, 'Approve a follow request'],
] as const

const ENDINGS = [
  ['blocking', unblock, 'Unblock a person'],
  ['muting', unmute, 'Unmute a person'],
  ['follow-requests', rejectRequest, 'Reject a follow request'],
  ['followers', removeFollower, 'Remove a follower'],
] as const

export function graphRoutes(api: Api, feed: FeedContext): void {
  const actorOf = (request: FastifyRequest<{ Params: { id: string } }>): Promise<User> =>
    requireActor(feed, requireUser(request), request.params.id)

  api.get(
    '/users',
    {
      config: { access: 'user' },
      schema: {
        summary: 'List or search people: an exact username, then the newest first',
        querystring: UserQuery,
        response: { 200: pageOf(Profile) },
      },
    },
    (request) => searchPeople(feed, requireUser(request), request.query),
  )

  api.get(
    '/users/:id/suggestions',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Suggest people to follow',
        params: PersonParams,
        querystring: SuggestionQuery,
        response: { 200: pageOf(Suggestion) },
      },
    },
    async (request) => suggestPeople(feed, await actorOf(request), request.query.limit),
  )

  for (const [direction, summary] of OPEN_LISTS) {
    api.get(
      `/users/:id/${direction}`,
      {
        config: { access: 'user' },
        schema: { summary, params: PersonParams, querystring: PageQuery, response: { 200: pageOf(Profile) } },
      },
      (request) => listRelated(feed, requireUser(request), request.params.id, direction, request.query),
    )
  }

  for (const [path, kind, summary] of OWN_LISTS) {
    api.get(
      `/users/:id/${path}`,
      {
        config: { access: 'user' },
        schema: { summary, params: PersonParams, querystring: PageQuery, response: { 200: pageOf(Profile) } },
      },
      async (request) => listOwn(feed, await actorOf(request), kind, request.query),
    )
  }

  api.get(
    '/users/:id/follow-request-count',
    {
      config: { access: 'user' },
      schema: { summary: 'Count who waits for your approval', params: PersonParams, response: { 200: RequestCount } },
    },
    async (request) => countRequests(feed, await actorOf(request)),
  )

  api.put(
    '/users/:id/following/:author_id',
    {
      config: { access: 'user', serviceActsForAnyone: true },
      schema: { summary: 'Follow a person, or ask to', params: FollowParams, response: { 200: Profile } },
    },
    async (request) => follow(feed, await actorOf(request), request.params.author_id),
  )

  api.delete(
    '/users/:id/following/:author_id',
    {
      config: { access: 'user', serviceActsForAnyone: true },
      schema: {
        summary: 'Stop following a person, or withdraw the request',
        params: FollowParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await unfollow(feed, await actorOf(request), request.params.author_id)
      return reply.code(204).send(null)
    },
  )

  for (const [path, begin, summary] of BEGINNINGS) {
    api.put(
      `/users/:id/${path}/:other_id`,
      {
        config: { access: 'user', serviceActsForAnyone: path === 'blocking' },
        schema: { summary, params: PairParams, response: { 200: Profile } },
      },
      async (request) => begin(feed, await actorOf(request), request.params.other_id),
    )
  }

  for (const [path, end, summary] of ENDINGS) {
    api.delete(
      `/users/:id/${path}/:other_id`,
      {
        config: { access: 'user', serviceActsForAnyone: path === 'blocking' },
        schema: { summary, params: PairParams, response: { 204: NoContent } },
      },
      async (request, reply) => {
        await end(feed, await actorOf(request), request.params.other_id)
        return reply.code(204).send(null)
      },
    )
  }
}
