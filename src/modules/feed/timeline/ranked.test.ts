import { expect } from 'vitest'
import { addUser, follow, publish, readPages, readTexts, rowsOf, unfollow } from '../../../../test/harness/feed.ts'
import { addPosts, readingOf, readRanked, signUpAll, textsOf } from '../../../../test/harness/feed-reading.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { SESSIONS_PER_VIEWER } from './sessions.ts'

const EXPIRED = { status: 410, body: { code: 'cursor_expired' } }
const sourcesOf = (items) => Object.fromEntries(items.map(({ text, reason }) => [text, reason.source]))

test("a newcomer's feed is filled with labelled public posts, which `latest` never holds", async ({ server }) => {
  const [ann, ben, cat, dan, eve] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan', 'eve')
  await follow(ann, ben)
  await follow(ben, cat)
  await publish(ben, 'Followed')
  await publish(cat, 'Of a friend')
  await publish(cat, 'For followers', 'followers')
  await ben.put(`/posts/${(await publish(dan, 'Liked')).id}/like`)
  await eve.put(`/posts/${(await publish(eve, 'Liked by its author')).id}/like`)
  await publish(ann, 'Mine')
  const { items, degraded } = (await ann.get('/feed')).body
  expect(degraded).toEqual([])
  expect(textsOf(items).slice(0, 2)).toEqual(['Mine', 'Followed'])
  expect(sourcesOf(items)).toEqual({
    Mine: 'own',
    Followed: 'following',
    'Of a friend': 'network',
    Liked: 'popular',
    'Liked by its author': 'recent',
  })
  expect(await readTexts(ann, '/feed', { order: 'latest' })).toEqual(['Mine', 'Followed'])
})

test("authors who flood the site leave room for others in a newcomer's feed", async ({ server }) => {
  const [ann, ben, cat, dan] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan')
  await publish(ben, 'Before the floods')
  await addPosts(server, cat, 1010)
  await addPosts(server, dan, 1010)
  const texts = await readRanked(ann)
  expect(texts).toContain('Before the floods')
  expect(texts).toHaveLength(11)
})

test('beside a full feed, recommendations are one post in eight, and none is merely recent', async ({ server }) => {
  const [ann, ben, cat, dan] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan')
  await follow(ann, ben)
  await addPosts(server, ben, 100)
  await publish(dan, 'Unliked')
  for (const post of await addPosts(server, cat, 4)) await ben.put(`/posts/${post.id}/like`)
  const sources = (await readPages(ann, '/feed', { limit: 100 })).flat().map((item) => item.reason.source)
  expect(sources.flatMap((source, at) => (source === 'following' ? [] : `${source} ${at}`))).toEqual(
    [4, 12, 20, 28].map((at) => `popular ${at}`),
  )
})

test("a muted author's posts take no room, so recommendations do not crowd in where they were", async ({ server }) => {
  const [ann, ben, cat, loud] = await signUpAll(server, 'ann', 'ben', 'cat', 'loud')
  for (const author of [ben, loud]) await follow(ann, author)
  await ann.put(`/users/me/muting/${loud.id}`)
  await addPosts(server, ben, 20)
  await addPosts(server, loud, 20)
  for (const post of await addPosts(server, cat, 3)) await ben.put(`/posts/${post.id}/like`)
  const { items } = (await ann.get('/feed?limit=30')).body
  expect(items.flatMap(({ reason }, at) => (reason.source === 'popular' ? at : []))).toEqual([4, 12, 20])
})

test("a blocked author's public post never arrives as a recommendation, nor a muted or unfollowed one's", async ({
  server,
}) => {
  const [ann, fan, ...authors] = await signUpAll(
    server,
    'ann',
    'fan',
    'blocked',
    'blocker',
    'muted',
    'left',
    'shy',
    'fine',
  )
  const [blocked, blocker, muted, left, shy] = authors
  await follow(ann, fan)
  const posts = []
  for (const author of authors) {
    await follow(fan, author)
    posts.push(await publish(author, author.username))
    await fan.put(`/posts/${posts.at(-1).id}/like`)
  }
  await publish(fan, 'First')
  const { next_cursor } = (await ann.get('/feed?limit=1')).body
  const rest = async () => textsOf((await ann.get(`/feed?cursor=${next_cursor}`)).body.items)
  expect(await rest()).toHaveLength(authors.length)

  await ann.put(`/users/me/blocking/${blocked.id}`)
  await blocker.put(`/users/me/blocking/${ann.id}`)
  await ann.put(`/users/me/muting/${muted.id}`)
  await follow(ann, left)
  await unfollow(ann, left)
  await follow(ann, shy)
  await shy.patch(`/posts/${posts[4].id}`, { visibility: 'private' })
  expect(await rest()).toEqual(['fine'])
  expect((await readRanked(ann)).sort()).toEqual(['First', 'fine'])
})

test('later pages keep their order, drop what was hidden meanwhile, and refill', async ({ server }) => {
  const [ann, ben, cat, dan] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan')
  for (const author of [ben, cat]) await follow(ann, author)
  for (const author of [dan, cat, ben]) await addPosts(server, author, 5)
  const first = (await ann.get('/feed?limit=2')).body
  const next = async (limit) => (await ann.get(`/feed?limit=${limit}&cursor=${first.next_cursor}`)).body
  const frozen = (await next(100)).items
  const [deleted, dismissed] = frozen.filter((item) => item.author.id === ben.id)
  await publish(ben, 'Too new')
  await ben.delete(`/posts/${deleted.id}`)
  await ann.put(`/posts/${dismissed.id}/not-interested`)
  await unfollow(ann, cat)
  const left = frozen.filter((item) => item.author.id !== cat.id && item !== deleted && item !== dismissed)
  expect(left.filter((item) => item.author.id === dan.id)).toHaveLength(5)
  expect((await next(4)).items).toEqual(left.slice(0, 4))
  expect(await next(left.length)).toMatchObject({ items: left, next_cursor: null, as_of: first.as_of })
})

test('a flood crowds nobody out, and the rest of it comes by time', async ({ server }) => {
  const [ann, ben, flooder] = await signUpAll(server, 'ann', 'ben', 'flooder')
  for (const author of [ben, flooder]) await follow(ann, author)
  const posts = [...(await addPosts(server, ben, 3)), ...(await addPosts(server, flooder, 560))]
  const pages = await readPages(ann, '/feed', { limit: 100 })
  expect(pages.map((page) => page.length)).toEqual([100, 100, 100, 100, 100, 63])
  expect(textsOf(pages.flat()).sort()).toEqual(textsOf(posts).sort())
  expect(pages[0].slice(0, 9).filter((item) => item.author.id === ben.id)).toHaveLength(3)
  expect(textsOf(pages[5])).toEqual(textsOf(posts.slice(3, 66)).reverse())
})

test('a session holds 500 posts, and past them the scroll goes on by time', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (let number = 0; number < 13; number++) {
    const author = await addUser(server, `author${number}`)
    await follow(ann, author)
    await addPosts(server, author, 40)
  }
  const items = (await readPages(ann, '/feed', { limit: 100 })).flat()
  expect(new Set(textsOf(items)).size).toBe(520)
  expect(items.map((item) => item.reason.signals.length).join('')).toBe('1'.repeat(500) + '0'.repeat(20))
})

test('whatever the sizes of session and page, a scroll shows every followed post once', async ({ server }) => {
  const [ann, ...authors] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan')
  const posts = []
  for (const author of authors) await follow(ann, author)
  for (const author of [...authors, ann, ...authors]) posts.push(...(await addPosts(server, author, 3)))
  for (const [session, limit] of [
    [1, 7],
    [8, 4],
    [20, 5],
    [21, 21],
    [30, 3],
  ]) {
    for (const { limits } of readingOf(server)) limits.session = session
    const pages = await readPages(ann, '/feed', { limit })
    expect(
      pages
        .flat()
        .map((item) => item.id)
        .sort(),
    ).toEqual(posts.map((post) => post.id).sort())
    expect(pages).toHaveLength(Math.ceil(posts.length / limit))
    await server.drain()
  }
})

test('a session ends after 30 minutes, or when its viewer has begun eight newer ones', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await addPosts(server, ann, 2)
  const begin = async () => (await ann.get('/feed?limit=1')).body.next_cursor
  const oldest = await begin()
  const newer = await Promise.all(Array.from({ length: SESSIONS_PER_VIEWER }, begin))
  expect(await ann.get(`/feed?cursor=${oldest}`)).toMatchObject(EXPIRED)
  server.clock.advance(29 * MINUTE_MS)
  const again = await server.logIn('ann')
  for (const cursor of newer) expect((await again.get(`/feed?cursor=${cursor}`)).body.items).toHaveLength(1)
  expect((await (await server.logIn('root')).get(`/feed?cursor=${newer[0]}`)).status).toBe(422)
  server.clock.advance(MINUTE_MS)
  expect(await again.get(`/feed?cursor=${newer[0]}`)).toMatchObject(EXPIRED)
  expect(await server.metrics(await server.logIn(admin.username))).toMatchObject({
    tokiba_feed_expired_cursors_total: 2,
  })
})

test('an author whom the viewer likes rises, with its reason, and what was shown sinks', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  for (const author of [ben, cat]) await follow(ann, author)
  const liked = await publish(ben, 'Liked')
  await ann.put(`/posts/${liked.id}/like`)
  await ann.post(`/posts/${liked.id}/comments`, { text: 'Good' })
  await ben.delete(`/posts/${liked.id}`)
  await publish(ben, 'Older')
  await publish(cat, 'Newer')
  expect((await ann.get('/feed?limit=1')).body.items).toMatchObject([
    { text: 'Older', reason: { source: 'following', signals: ['affinity', 'fresh'] } },
  ])
  for (const { impressions } of readingOf(server)) await impressions.flush()
  expect(await readRanked(ann)).toEqual(['Newer', 'Older'])
})

test('"not interested" hides a post from the ranked feed and lowers its author, until it is undone', async ({
  server,
}) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  for (const author of [ben, cat]) await follow(ann, author)
  await publish(cat, 'Other')
  await publish(ben, 'Same author')
  const path = `/posts/${(await publish(ben, 'Dull')).id}/not-interested`
  for (const _ of [1, 2]) expect((await ann.put(path)).status).toBe(204)
  expect(await rowsOf(server, 'standings')).toMatchObject([{ author_id: ben.id, dismissals: 1 }])
  expect(await readRanked(ann)).toEqual(['Other', 'Same author'])
  expect(await readTexts(ann, '/feed', { order: 'latest' })).toContain('Dull')
  for (const _ of [1, 2]) expect((await ann.delete(path)).status).toBe(204)
  expect(await rowsOf(server, 'standings')).toMatchObject([{ dismissals: 0 }])
  expect(await readRanked(ann)).toContain('Dull')
  expect((await ben.put(path)).status).toBe(403)
  expect((await ann.put('/posts/nothing/not-interested')).status).toBe(404)
})

test('impressions keep ranker, session and position, survive a clean stop, and go after 14 days', async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  await addPosts(server, ann, 3)
  const pages = await readPages(ann, '/feed', { limit: 2 })
  await server.restart()
  const rows = (await rowsOf(server, 'impressions')).sort((a, b) => a.position - b.position)
  const shared = { viewer_id: ann.id, ranker: 'standard-1', session_id: rows[0].session_id }
  expect(rows).toMatchObject([
    { ...shared, position: 0, posts: `${pages[0][0].id} ${pages[0][1].id}`, sources: 'oo' },
    { ...shared, position: 2, posts: pages[1][0].id, sources: 'o' },
  ])
  // On PostgreSQL they go with their month.
  const daysMore = server.app.platform.db.location.engine === 'sqlite' ? 2 : 33
  for (const [days, left] of [
    [13, 2],
    [daysMore, 0],
  ]) {
    server.clock.advance(days * DAY_MS)
    await server.drain()
    expect(await rowsOf(server, 'impressions')).toHaveLength(left)
  }
})

test('the count of new posts holds only what the viewer may read of the people they follow', async ({ server }) => {
  const [ann, ben, muted, stranger] = await signUpAll(server, 'ann', 'ben', 'muted', 'stranger')
  for (const author of [ben, muted]) await follow(ann, author)
  await ann.put(`/users/me/muting/${muted.id}`)
  await publish(ben, 'Old')
  const { as_of } = (await ann.get('/feed')).body
  const count = async () => (await ann.get(`/feed/news?since=${as_of}`)).body.count
  server.clock.advance(1)
  for (const author of [ann, muted, stranger, ben]) await publish(author, 'New')
  const hidden = await publish(ben, 'Soon private')
  await server.drain()
  expect(await count()).toBe(2)
  await ben.patch(`/posts/${hidden.id}`, { visibility: 'private' })
  expect(await count()).toBe(1)
  await addPosts(server, ben, 60)
  expect(await count()).toBe(50)
  expect(await ann.get('/feed/news?since=soon')).toMatchObject({ status: 422, body: { errors: [{ field: 'since' }] } })
})
