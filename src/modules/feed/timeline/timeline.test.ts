import { expect, vi } from 'vitest'
import { addUser, feedWithManualQueue, follow, publish, readPages, readTexts } from '../../../../test/harness/feed.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { storePost } from '../posts/publish.ts'

test('posts that share a timestamp across a page boundary come once each, in either order', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  vi.spyOn(server.clock, 'now').mockReturnValue(server.clock.now())
  const posts = []
  for (const author of [ben, ann, ben, ben]) posts.push(await publish(author, 'Same time'))
  posts.sort((a, b) => (a.id < b.id ? 1 : -1))
  expect(new Set(posts.map((post) => post.created_at)).size).toBe(1)
  const ranked = (await readPages(ann, '/feed', { limit: 2 })).flat()
  expect(ranked.sort((a, b) => (a.id < b.id ? 1 : -1))).toMatchObject(posts)
  expect(await readPages(ann, '/feed', { order: 'latest', limit: 2 })).toMatchObject([
    posts.slice(0, 2),
    posts.slice(2),
  ])
})

test('a reader who returns after months gets a full first page', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  await Promise.all(Array.from({ length: 21 }, () => publish(ben, 'Long ago')))
  server.clock.advance(200 * DAY_MS)
  await server.drain()
  expect((await readPages(await server.logIn('ann'), '/feed')).map((page) => page.length)).toEqual([20, 1])
})

test('a cursor works only for its reader and its order, unchanged, and outlives a restart', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  for (const text of ['Older', 'Newer']) await publish(ann, text)
  const cursor = (await ann.get('/feed?order=latest&limit=1')).body.next_cursor
  const refused = [
    [ben, 'latest', cursor],
    [ann, 'ranked', cursor],
    ...[`z${cursor.slice(1)}`, cursor.slice(0, -1), `${cursor}.`, cursor.split('.')[0], '語'].map((forged) => [
      ann,
      'latest',
      forged,
    ]),
  ]
  for (const [reader, order, given] of refused) {
    const reply = await reader.get(`/feed?${new URLSearchParams({ order, cursor: given })}`)
    expect(reply, given).toMatchObject({ status: 422, body: { errors: [{ field: 'cursor' }] } })
  }
  await server.restart()
  const rest = await ann.get(`/feed?order=latest&limit=5&cursor=${cursor}`)
  expect(rest.body).toMatchObject({ items: [{ text: 'Older' }], next_cursor: null })
  for (const query of ['order=top', 'limit=0', 'limit=101']) expect((await ann.get(`/feed?${query}`)).status).toBe(422)
})

test('when permission cannot be checked, no route shows a post', async ({ server }) => {
  const ann = await server.signUp('ann')
  const post = await publish(ann, 'Unchecked')
  for (const { accounts } of server.apps)
    vi.spyOn(accounts.directory, 'load').mockRejectedValue(new Error('The primary is down'))
  for (const path of ['/feed', `/posts/${post.id}`, '/users/ann/posts']) {
    expect(await ann.get(path)).toMatchObject({ status: 500, body: { code: 'internal_error' } })
  }
})

test('a flood of hidden posts costs one request a bounded effort, and hides nothing behind it', async ({ server }) => {
  const [admin, flooder] = [await server.signUp('root', 'admin'), await addUser(server, 'flooder')]
  const { feed } = feedWithManualQueue(server)
  await publish(admin, 'Behind the flood')
  await follow(admin, flooder)
  await feed.db.transaction(async (tx) => {
    for (let count = 0; count < 2100; count++) {
      const post = { author_id: flooder.id, id: feed.newId(), text: 'Spam', visibility: 'public' }
      await storePost(feed, tx, { ...post, created_at: feed.clock.now() })
    }
  })
  await admin.patch(`/admin/users/${flooder.id}`, { is_suspended: true })
  expect((await admin.get('/feed?order=latest')).body).toMatchObject({ items: [], next_cursor: expect.any(String) })
  expect(await readTexts(admin)).toEqual(['Behind the flood'])
})
