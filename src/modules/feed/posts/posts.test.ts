import { expect, vi } from 'vitest'
import { follow, publish, readPages, readTexts, rowsOf, unfollow } from '../../../../test/harness/feed.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

const FAMILY = '👨‍👩‍👧‍👦'
const KEY = { 'idempotency-key': 'k-1' }
const withoutRequestId = ({ status, body }) => ({ status, body: { ...body, request_id: undefined } })

test('a post is public by default, and is read back exactly as it was written', async ({ server }) => {
  const ann = await server.signUp('ann')
  const text = ` <b>"a" & 'b'</b>\r\n%_\\ 日本語 `
  const { status, body } = await ann.post('/posts', { text, media_ids: [] })
  expect(status).toBe(201)
  expect(body).toEqual({
    id: expect.stringContaining(ann.id),
    author: { id: ann.id, username: 'ann', display_name: 'ann' },
    text,
    visibility: 'public',
    version: 1,
    created_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
    like_count: 0,
    comment_count: 0,
    liked_by_me: false,
  })
  expect((await server.guest.get(`/posts/${body.id}`)).body).toEqual(body)
})

test('a flag or a family is one character, and what is not a post is refused at its field', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const character of ['x', '🇯🇵', FAMILY]) await publish(ann, character.repeat(2000))
  const refused = [
    [{ text: 'x'.repeat(2001) }, { field: 'text', code: 'too_long', limit: 2000 }],
    [{ text: FAMILY.repeat(2001) }, { field: 'text', code: 'too_long' }],
    [{ text: `e${'\u0301'.repeat(40_000)}` }, { field: 'text', code: 'too_many_bytes', limit: 65_536 }],
    [{ text: 'x'.repeat(900_000) }, { field: 'text', code: 'too_many_bytes' }],
    [{ text: ' \n\u3000' }, { field: 'text', code: 'required' }],
    [{}, { field: 'text', code: 'required' }],
    [{ text: 'a\0b' }, { field: 'text', code: 'invalid_character' }],
    [{ text: 'a', visibility: 'friends' }, { field: 'visibility' }],
    [
      { text: 'a', media_ids: ['m'] },
      { field: 'media_ids', message: expect.stringContaining('media') },
    ],
    [{ text: 'a', visiblity: 'private' }, { message: expect.stringContaining('visiblity') }],
  ]
  for (const [post, error] of refused) {
    expect(await ann.post('/posts', post)).toMatchObject({ status: 422, body: { errors: [error] } })
  }
  const longKey = await ann.post('/posts', { text: 'a' }, { 'idempotency-key': 'k'.repeat(256) })
  expect(longKey.body.errors).toMatchObject([{ field: 'idempotency-key', code: 'too_long' }])
  expect(await rowsOf(server, 'posts')).toHaveLength(3)
})

test('requests that share a key make one post, even when they race or the server restarts', async ({ server }) => {
  const ann = await server.signUp('ann')
  const replies = await Promise.all(Array.from({ length: 8 }, () => ann.post('/posts', { text: 'Once' }, KEY)))
  await server.restart()
  replies.push(await ann.post('/posts', { visibility: 'public', text: 'Once' }, KEY))
  for (const { status, body } of replies) expect({ status, body }).toEqual({ status: 201, body: replies[0].body })

  for (const other of [{ text: 'Twice' }, { text: 'Once', visibility: 'private' }]) {
    const errors = [{ field: 'idempotency-key', code: 'key_reused' }]
    expect(await ann.post('/posts', other, KEY)).toMatchObject({ status: 422, body: { errors } })
  }
  expect(await readTexts(ann)).toEqual(['Once'])
  expect((await ann.get('/users/me')).body.post_count).toBe(1)
})

test('a key does not bring a deleted post back, and is free again after seven days', async ({ server }) => {
  const ann = await server.signUp('ann')
  const first = await ann.post('/posts', { text: 'Once' }, KEY)
  await ann.delete(`/posts/${first.body.id}`)
  const repeatAfter = async (days) => {
    server.clock.advance(days * DAY_MS)
    await server.drain()
    return (await server.logIn('ann')).post('/posts', { text: 'Once' }, KEY)
  }
  expect(await repeatAfter(6)).toMatchObject({ status: 404, body: { code: 'post_not_found' } })
  expect((await repeatAfter(2)).status).toBe(201)
})

test('a post whose job cannot be stored leaves no post, key or count', async ({ server }) => {
  const ann = await server.signUp('ann')
  await server.drain()
  for (const { platform } of server.apps)
    vi.spyOn(platform.jobs, 'enqueue').mockRejectedValue(new Error('The disk is full'))
  expect((await ann.post('/posts', { text: 'Lost' }, KEY)).status).toBe(500)
  for (const table of ['posts', 'post_keys', 'profiles']) expect(await rowsOf(server, table)).toEqual([])
})

test('a hidden, deleted or suspended post answers exactly as a missing one', async ({ server }) => {
  const [ann, ben, admin] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  const hidden = [await publish(ann, 'a', 'private'), await publish(ann, 'b', 'followers'), await publish(ann, 'c')]
  await ann.delete(`/posts/${hidden[2].id}`)
  hidden.push(await publish(ben, 'd'))
  await admin.patch(`/admin/users/${ben.id}`, { is_suspended: true })

  const missing = withoutRequestId(await admin.get('/posts/nothing'))
  expect(missing).toMatchObject({ status: 404, body: { code: 'post_not_found' } })
  for (const id of [...hidden.map((post) => post.id), hidden[0].id.replace(ann.id, admin.id)]) {
    expect(withoutRequestId(await admin.get(`/posts/${id}`))).toEqual(missing)
    expect(withoutRequestId(await admin.delete(`/posts/${id}`))).toEqual(missing)
  }
  await admin.patch(`/admin/users/${ben.id}`, { is_suspended: false })
  expect((await admin.get(`/posts/${hidden[3].id}`)).status).toBe(200)
})

test('of two racing deletions one wins, and the tombstone keeps no text', async ({ server }) => {
  const ann = await server.signUp('ann')
  const { id } = await publish(ann, 'Regret')
  const replies = await Promise.all([ann.delete(`/posts/${id}`), ann.delete(`/posts/${id}`)])
  expect(replies.map((reply) => reply.status).toSorted()).toEqual([204, 404])
  expect(await rowsOf(server, 'posts')).toMatchObject([{ text: '', version: 2, deleted_at: expect.any(Number) }])
  expect((await ann.get('/users/me')).body.post_count).toBe(0)
})

test("a person's posts, and their number, are only those that the reader may see", async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  for (const visibility of ['public', 'followers', 'private']) await publish(ann, visibility, visibility)
  async function expectSeen(reader, texts) {
    const pages = await readPages(reader, '/users/ann/posts', { limit: 1 })
    expect(pages.map((page) => page.map((post) => post.text))).toEqual(texts.map((text) => [text]))
    expect((await reader.get('/users/ann')).body.post_count).toBe(texts.length)
  }
  await expectSeen(ann, ['private', 'followers', 'public'])
  await expectSeen(server.guest, ['public'])
  await follow(ben, ann)
  await expectSeen(ben, ['followers', 'public'])
  await unfollow(ben, ann)
  await expectSeen(ben, ['public'])
  expect((await ben.get('/users/ann/posts?cursor=x')).status).toBe(422)
})

test('past its allowance an account must wait, but a repeat and other accounts go through', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const first = await ann.post('/posts', { text: 'First' }, KEY)
  for (let round = 0; round < 27; round++) {
    await Promise.all(Array.from({ length: 37 }, () => publish(ann, 'More', 'private')))
  }
  const refused = await ann.post('/posts', { text: 'The 1,001st' })
  expect(refused.status).toBe(429)
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await ann.post('/posts', { text: 'First' }, KEY)).body).toEqual(first.body)
  await publish(ben, 'Mine')
})
