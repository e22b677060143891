import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import { Comment, CommentParams, CommentQuery, LikeState, NewComment } from '../../../contracts/feed/comments.ts'
import { Author } from '../../../contracts/feed/people.ts'
import { NewPostHeaders } from '../../../contracts/feed/posts.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { addComment, deleteComment, listComments } from './comments.ts'
import { listLikers, setLike } from './likes.ts'

export function reactionRoutes(api: Api, feed: FeedContext): void {
  const config = { access: 'user' } as const
  const like = { params: IdParams, response: { 200: LikeState } }
  const list = { params: IdParams, querystring: PageQuery }

  api.put('/posts/:id/like', { config, schema: { ...like, summary: 'Like a post' } }, (request) =>
    setLike(feed, requireUser(request), request.params.id, true),
  )

  api.delete('/posts/:id/like', { config, schema: { ...like, summary: 'Take a like back' } }, (request) =>
    setLike(feed, requireUser(request), request.params.id, false),
  )

  api.get(
    '/posts/:id/likes',
    { config, schema: { ...list, summary: 'List who likes a post, newest first', response: { 200: pageOf(Author) } } },
    (request) => listLikers(feed, requireUser(request), request.params.id, request.query),
  )

  api.get(
    '/posts/:id/comments',
    {
      config: { access: 'public' },
      schema: {
        ...list,
        querystring: CommentQuery,
        summary: "List a post's comments, oldest first",
        response: { 200: pageOf(Comment) },
      },
    },
    (request) => listComments(feed, optionalUser(request), request.params.id, request.query),
  )

  api.post(
    '/posts/:id/comments',
    {
      config,
      schema: {
        summary: 'Comment on a post',
        params: IdParams,
        headers: NewPostHeaders,
        body: NewComment,
        response: { 201: Comment },
      },
    },
    async (request, reply) => {
      const { params, body, headers } = request
      return reply
        .code(201)
        .send(await addComment(feed, requireUser(request), params.id, body, headers['idempotency-key']))
    },
  )

  api.delete(
    '/posts/:id/comments/:comment_id',
    {
      config,
      schema: {
        summary: 'Delete a comment of yours, or under a post of yours',
        params: CommentParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await deleteComment(feed, requireUser(request), request.params)
      return reply.code(204).send(null)
    },
  )
}
