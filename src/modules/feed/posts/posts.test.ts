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
    author: { id: ann.id, username: 'ann', display_name: 'ann', avatar_url: null },
    text,
    visibility: 'public',
    version: 1,
    created_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT.*Z$/),
    edited_at: null,
    media: [],
    mentions: [],
    subject: null,
    card: null,
    about: null,
    is_spoiler: false,
    is_covered: false,
    metadata: null,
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
      { field: 'media_ids.0', code: 'media_unavailable' },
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

test('one grapheme of 6 MB is refused', async ({ server }) => {
  const ann = await server.signUp('ann')
  const reply = await ann.post('/posts', { text: `e${'\u0301'.repeat(3_000_000)}` })
  expect(reply).toMatchObject({ status: 413, body: { code: 'too_large' } })
})

test('metadata is a bounded JSON object, and the order of its keys is no other request', async ({ server }) => {
  const ann = await server.signUp('ann')
  const send = (metadata, headers) => ann.post('/posts', { text: 'a', metadata }, headers)
  const metadata = { b: [1.5, null, { '<': '日本語' }], a: { y: true, x: '' } }
  const { body } = await send(metadata, KEY)
  expect((await server.guest.get(`/posts/${body.id}`)).body.metadata).toEqual(metadata)
  expect((await send({ a: { x: '', y: true }, b: metadata.b }, KEY)).body.id).toBe(body.id)
  expect((await send({ a: 1 }, KEY)).body.errors).toMatchObject([{ code: 'key_reused' }])
  const deep = JSON.parse(`${'['.repeat(1000)}${']'.repeat(1000)}`)
  for (const [bad, code] of [
    [[1], 'invalid'],
    [{ a: 'あ'.repeat(1400) }, 'too_many_bytes'],
    [{ deep }, 'too_big'],
  ]) {
    expect((await send(bad)).body.errors).toMatchObject([{ field: 'metadata', code }])
  }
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

test('requests to publish are counted by their outcome', async ({ server }) => {
  const root = await server.signUp('root', 'admin')
  for (const text of ['a', 'b', '']) await root.post('/posts', { text })
  await server.app.platform.db.changeSchema((tx) => tx.schema.dropTable('post_keys').execute())
  await root.post('/posts', { text: 'c' }, KEY)
  const metrics = await server.metrics(root)
  const count = (outcome) => metrics[`tokiba_feed_post_creations_total{outcome="${outcome}"}`]
  expect(['created', 'refused', 'failed'].map(count)).toEqual([2, 1, 1])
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
