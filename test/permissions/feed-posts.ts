import { expectStatus } from '../harness/client.ts'
import { follow, publish } from '../harness/feed.ts'
import { comment, imageForm, plainImage, publishImage, upload } from '../harness/feed-posts.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const SECRET = 'for few eyes'
const HIDDEN = (status) => ({ guest: 404, stranger: 404, owner: status })
const REPORT = { reason: 'spam' }

const ownPost =
  (visibility, more) =>
  async ({ owner }) => ({ path: `/posts/${(await publish(owner, SECRET, visibility)).id}`, ...more })

/** A followers-only post by a third person, whom only the owner follows. The path is made from it and its comment. */
const followedPost =
  (pathOf, more) =>
  async ({ server, owner }) => {
    const author = await server.signUp('author')
    await follow(owner, author)
    const post = await publish(author, SECRET, 'followers')
    const { id } = await comment(owner, post, SECRET)
    return { path: pathOf(`/posts/${post.id}`, `/posts/${post.id}/comments/${id}`), ...more }
  }

export const cases = {
  'POST /posts': {
    expected: LOGGED_IN(201),
    // Keys are per account: the owner's key gives nobody else the owner's post.
    async arrange({ owner }) {
      const request = { body: { text: 'Hello' }, headers: { 'idempotency-key': 'one' } }
      return { ...request, secret: expectStatus(await owner.post('/posts', request.body, request.headers), 201).id }
    },
  },
  'GET /posts/{id}': [
    { expected: ANYONE(200), arrange: ownPost('public') },
    { expected: HIDDEN(200), arrange: followedPost((post) => post, { secret: SECRET }) },
    {
      expected: HIDDEN(200),
      async arrange({ owner, stranger }) {
        await follow(stranger, owner)
        return ownPost('private', { secret: SECRET })({ owner })
      },
    },
  ],
  'PATCH /posts/{id}': [
    { expected: BY_ROLE(200), role: 'admin', arrange: ownPost('public', { body: { text: 'New' } }) },
    { expected: OWNER_ONLY(200), arrange: ownPost('private', { body: { visibility: 'public' }, secret: SECRET }) },
  ],
  'DELETE /posts/{id}': [
    { expected: BY_ROLE(204), arrange: ownPost('public') },
    { expected: OWNER_ONLY(204), role: 'admin', arrange: ownPost('private') },
  ],
  'GET /users/{id}/posts': {
    expected: ANYONE(200),
    arrange: followedPost(() => '/users/author/posts', { secret: SECRET }),
  },
  'POST /media': {
    expected: LOGGED_IN(201),
    arrange: async () => ({ body: imageForm(await plainImage().png().toBuffer()) }),
  },
  'GET /media/{id}': [
    {
      expected: HIDDEN(200),
      role: 'admin',
      arrange: async ({ owner }) => ({ path: `/media/${(await upload(owner)).id}` }),
    },
    {
      expected: HIDDEN(200),
      arrange: async ({ owner }) => ({ path: `/media/${(await publishImage(owner, 'followers')).media[0].id}` }),
    },
  ],
  'PATCH /media/{id}': {
    expected: BY_ROLE(200),
    arrange: async ({ owner }) => ({ path: `/media/${(await publishImage(owner)).media[0].id}`, body: { alt: 'Red' } }),
  },
  'PUT /posts/{id}/like': { expected: OWNER_ONLY(200), arrange: followedPost((post) => `${post}/like`) },
  'DELETE /posts/{id}/like': { expected: OWNER_ONLY(200), arrange: followedPost((post) => `${post}/like`) },
  'GET /posts/{id}/likes': { expected: OWNER_ONLY(200), arrange: followedPost((post) => `${post}/likes`) },
  'GET /posts/{id}/comments': {
    expected: HIDDEN(200),
    arrange: followedPost((post) => `${post}/comments`, { secret: SECRET }),
  },
  'POST /posts/{id}/comments': {
    expected: OWNER_ONLY(201),
    arrange: followedPost((post) => `${post}/comments`, { body: { text: 'Hi' } }),
  },
  'DELETE /posts/{id}/comments/{comment_id}': { expected: OWNER_ONLY(204), arrange: followedPost((_, path) => path) },
  'POST /posts/{id}/reports': {
    expected: HIDDEN(204),
    arrange: followedPost((post) => `${post}/reports`, { body: REPORT }),
  },
  'POST /posts/{id}/comments/{comment_id}/reports': {
    expected: HIDDEN(204),
    arrange: followedPost((_, path) => `${path}/reports`, { body: REPORT }),
  },
  'POST /posts/{id}/take-down': {
    expected: BY_ROLE(204),
    ownerRole: 'admin',
    arrange: followedPost((post) => `${post}/take-down`, { body: REPORT }),
  },
  'POST /posts/{id}/comments/{comment_id}/take-down': {
    expected: BY_ROLE(204),
    ownerRole: 'admin',
    arrange: followedPost((_, path) => `${path}/take-down`, { body: REPORT }),
  },
}
