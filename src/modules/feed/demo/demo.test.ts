import { expect } from 'vitest'
import { readTexts } from '../../../../test/harness/feed.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { addDemo } from '../../site/index.ts'

test('samples are added once, even by two runs at once, and reach an admin who came later', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  const { accounts, modules } = server.app
  expect((await server.guest.get('/site')).body.is_empty).toBe(true)
  // Makes only the sample accounts, so that the race is between the posts and follows.
  await addDemo(accounts, [], undefined)
  const runs = await Promise.all([1, 2].map(() => addDemo(accounts, [modules.feed], undefined)))
  expect(runs.map((run) => run.added.posts).toSorted()).toEqual([0, 10])
  expect((await server.guest.get('/site')).body.is_empty).toBe(false)

  const admin = await server.signUp('root', 'admin')
  expect((await admin.post('/admin/demo')).body).toEqual({ added: { posts: 0 } })
  expect(new Set(await readTexts(admin)).size).toBe(10)
  const authors = (await admin.get('/users/me/following')).body.items
  expect(authors).toMatchObject(Array(3).fill({ follower_count: 3, following_count: 2 }))
})

test('samples have pictures that load, and counts that match their likes and comments', async ({ server }) => {
  await addDemo(server.app.accounts, [server.app.modules.feed], undefined)
  const ann = await server.signUp('ann')
  const { items: posts } = (await ann.get('/users/sample-fox/posts')).body
  for (const { id, like_count, comment_count } of posts) {
    expect((await ann.get(`/posts/${id}/likes`)).body.items).toHaveLength(like_count)
    expect((await ann.get(`/posts/${id}/comments`)).body.items).toHaveLength(comment_count)
  }
  const [{ media, author }] = posts
  for (const path of [media[0].url, author.avatar_url]) {
    const answer = await fetch(new URL(path, server.url))
    expect([answer.status, answer.headers.get('content-type')]).toEqual([200, 'image/webp'])
    await answer.arrayBuffer()
  }
})
