import { expect } from 'vitest'
import {
  addUser,
  feedWithManualQueue,
  follow,
  publish,
  readPages,
  readTexts,
  rowsOf,
  unfollow,
} from '../../../../test/harness/feed.ts'
import { test } from '../../../../test/harness/server.ts'
import { storeFollow } from '../graph/follows.ts'
import { insertFollow } from '../graph/store.ts'
import { deletePost } from '../posts/posts.ts'
import { publishPost } from '../posts/publish.ts'

const entryCount = async (server) => (await rowsOf(server, 'inbox_entries')).length

test('with the queue stopped every change shows at once, and a restart catches up', async ({ server }) => {
  const [ann, ben, cat] = [await server.signUp('ann'), await server.signUp('ben'), await server.signUp('cat')]
  await publish(cat, 'Before the follow')
  await follow(ann, ben)
  const pushed = await publish(ben, 'Pushed')
  await server.drain()
  await server.stopJobs()

  await publish(ben, 'Waiting', 'followers')
  await publish(ben, 'Not for Ann', 'private')
  await publish(ann, 'Her own', 'private')
  await follow(ann, cat)
  await ben.delete(`/posts/${pushed.id}`)
  const expected = ['Her own', 'Waiting', 'Before the follow']
  expect(await readTexts(ann)).toEqual(expected)
  expect(await entryCount(server)).toBe(1)

  await server.restart()
  await server.drain()
  expect(await readTexts(ann)).toEqual(expected)
  expect(await entryCount(server)).toBe(2)
  expect((await rowsOf(server, 'posts')).filter((post) => post.delivered_at === null)).toEqual([])
  expect(await rowsOf(server, 'outbox')).toEqual([])

  await unfollow(ann, cat)
  await server.drain()
  expect(await rowsOf(server, 'inbox_entries')).toMatchObject([{ viewer_id: ann.id, author_id: ben.id }])
})

test('five posts pushed, five pulled and five pushed are all fifteen', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await addUser(server, 'ben')]
  const { feed, waiting, drain } = feedWithManualQueue(server)
  await follow(ann, ben)
  await server.drain()
  const texts = Array.from({ length: 15 }, (_, index) => `Post ${index}`)
  for (const text of texts) await publishPost(feed, ben, { text, visibility: 'public' })
  waiting.splice(5, 5)
  await drain()
  expect(await entryCount(server)).toBe(10)
  expect(await readTexts(ann, '/feed', { limit: 4 })).toEqual(texts.toReversed())
})

test('a fan-out goes 500 followers at a time, and a repeated slice writes nothing', async ({ server }) => {
  const author = await addUser(server, 'author')
  const { feed, waiting, run, drain } = feedWithManualQueue(server)
  await feed.db.transaction(async (tx) => {
    for (let count = 0; count < 1001; count++) {
      await insertFollow(tx, { follower_id: feed.newId(), author_id: author.id, id: feed.newId() })
    }
  })
  const post = await publishPost(feed, author, { text: 'To all', visibility: 'public' })
  const progress = []
  for (let slice = waiting.shift(); slice; slice = waiting.shift()) {
    await run(slice)
    await run(slice)
    const [{ delivered_at }] = await rowsOf(server, 'posts')
    progress.push({ entries: await entryCount(server), jobs: waiting.length, isDone: delivered_at !== null })
  }
  expect(progress).toEqual([
    { entries: 500, jobs: 1, isDone: false },
    { entries: 1000, jobs: 1, isDone: false },
    { entries: 1001, jobs: 0, isDone: true },
  ])
  expect(new Set((await rowsOf(server, 'inboxes')).map((inbox) => inbox.size_bound))).toEqual(new Set([1]))

  await deletePost(feed, author, post.id)
  await drain()
  const regretted = await publishPost(feed, author, { text: 'Deleted half way', visibility: 'public' })
  await run(waiting.shift())
  await deletePost(feed, author, regretted.id)
  waiting.reverse()
  await drain()
  expect(await entryCount(server)).toBe(0)
})

test('an inbox keeps the newest 500, pushed or backfilled, and paging goes on past them', async ({ server }) => {
  const [early, late] = [await server.signUp('early'), await server.signUp('late')]
  const author = await addUser(server, 'author')
  const { feed, drain } = feedWithManualQueue(server)
  await storeFollow(feed, { follower_id: early.id, author_id: author.id })
  await drain()
  const post = () => publishPost(feed, author, { text: 'One of many', visibility: 'followers' })
  const ids = (await Promise.all(Array.from({ length: 550 }, post))).map(({ id }) => id).toSorted()
  await drain()
  await follow(late, author)
  await server.drain()

  const entries = await rowsOf(server, 'inbox_entries')
  for (const reader of [early, late]) {
    const kept = entries.filter((entry) => entry.viewer_id === reader.id)
    expect(kept.map((entry) => entry.post_id + entry.author_id).toSorted()).toEqual(ids.slice(-500))
    const pages = await readPages(reader, '/feed', { limit: 100 })
    expect(pages.flat().map(({ id }) => id)).toEqual(ids.toReversed())
  }
})
