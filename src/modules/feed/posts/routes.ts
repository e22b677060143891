import { IdParams, NoContent, PageQuery } from '../../../contracts/common.ts'
import { RevealQuery } from '../../../contracts/feed/media.ts'
import { PersonParams } from '../../../contracts/feed/people.ts'
import { NewPost, NewPostHeaders, Post, PostChange, PostPage, SubjectQuery } from '../../../contracts/feed/posts.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { listPostsAbout } from '../subjects/list.ts'
import { editPost } from './edit.ts'
import { deletePost, listPostsBy, readPost } from './posts.ts'
import { publishPost } from './publish.ts'

export function postRoutes(api: Api, feed: FeedContext, countCreation: (status: number) => void): void {
  api.post(
    '/posts',
    {
      config: { access: 'user', fills: 'feed' },
      onResponse: async (_request, reply) => countCreation(reply.statusCode),
      schema: { summary: 'Publish a post', headers: NewPostHeaders, body: NewPost, response: { 201: Post } },
    },
    async (request, reply) => {
      const post = await publishPost(feed, requireUser(request), request.body, request.headers['idempotency-key'])
      return reply.code(201).send(post)
    },
  )

  api.get(
    '/posts',
    {
      config: { access: 'public' },
      schema: {
        summary: 'List the posts about a subject that you may see, newest first',
        querystring: SubjectQuery,
        response: { 200: PostPage },
      },
    },
    (request) => listPostsAbout(feed, optionalUser(request), request.query),
  )

  api.get(
    '/posts/:id',
    {
      config: { access: 'public' },
      schema: { summary: 'Read a post', params: IdParams, querystring: RevealQuery, response: { 200: Post } },
    },
    (request) => readPost(feed, optionalUser(request), request.params.id, request.query.reveal),
  )

  api.patch(
    '/posts/:id',
    {
      config: { access: 'user' },
      schema: { summary: 'Change a post of yours', params: IdParams, body: PostChange, response: { 200: Post } },
    },
    (request) => editPost(feed, requireUser(request), request.params.id, request.body),
  )

  api.delete(
    '/posts/:id',
    {
      config: { access: 'user' },
      schema: { summary: 'Delete a post of yours', params: IdParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await deletePost(feed, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/users/:id/posts',
    {
      config: { access: 'public' },
      schema: {
        summary: "List a person's posts that you may see, newest first",
        params: PersonParams,
        querystring: PageQuery,
        response: { 200: PostPage },
      },
    },
    (request) => listPostsBy(feed, optionalUser(request), request.params.id, request.query),
  )
}
