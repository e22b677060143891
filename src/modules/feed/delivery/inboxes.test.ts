import { expect } from 'vitest'
import { addUser, feedWithManualQueue, follow, publish, readPages, rowsOf } from '../../../../test/harness/feed.ts'
import { activate, entryCount, numbered, readLatestTexts, storePosts } from '../../../../test/harness/feed-delivery.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS, HOUR_MS } from '../../../platform/clock.ts'
import { publishPost } from '../posts/publish.ts'
import { repairJob } from './jobs.ts'
import { NEWEST, pullPosts } from './pull.ts'
import { holdSender } from './senders.ts'

const REPAIR = { name: repairJob.name, payload: null }

test('an inbox keeps the newest 500, pushed, backfilled or rebuilt, and paging goes on past them', async ({
  server,
}) => {
  const readers = [await server.signUp('early'), await server.signUp('late'), await server.signUp('idle')]
  const [early, late, idle] = readers
  const author = await addUser(server, 'author')
  const { feed, drain } = feedWithManualQueue(server)
  for (const reader of [early, idle]) await follow(reader, author)
  await activate(server, early, late)
  const texts = numbered(560)
  await storePosts(feed, author, texts, server.clock.now() - HOUR_MS)
  await drain()
  expect(new Set((await rowsOf(server, 'inbox_entries')).map((entry) => entry.viewer_id))).toEqual(new Set([early.id]))
  await follow(late, author)
  await activate(server, idle)

  const newestIds = (await rowsOf(server, 'posts'))
    .map((post) => post.id)
    .toSorted()
    .slice(-500)
  const entries = await rowsOf(server, 'inbox_entries')
  for (const reader of readers) {
    const kept = entries.filter((entry) => entry.viewer_id === reader.id)
    expect(kept.map((entry) => entry.post_id).toSorted()).toEqual(newestIds)
    expect(await readLatestTexts(reader)).toEqual(texts.toReversed())
  }
})

test('a reader who is away gets no pushes, and on returning after months has a full first page', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  await publish(ben, 'Before she left')
  await activate(server, ann)
  const { feed, run, drain } = feedWithManualQueue(server)
  server.clock.advance(100 * DAY_MS)
  await run(REPAIR)
  await Promise.all([drain(), server.drain()])
  const texts = numbered(20)
  for (const text of texts) await publishPost(feed, ben, { text, visibility: 'followers' })
  await drain()
  expect([await entryCount(server), await rowsOf(server, 'audiences')]).toEqual([0, []])

  server.clock.advance(100 * DAY_MS)
  await server.stopJobs()
  const back = await server.logIn('ann')
  for (const order of ['ranked', 'latest']) {
    expect((await readPages(back, '/feed', { order })).map((page) => page.length)).toEqual([20, 1])
  }
  await server.restart()
  await server.drain()
  expect([await entryCount(server), await rowsOf(server, 'inboxes')]).toMatchObject([21, [{ state: 'ready' }]])
  expect(await readLatestTexts(back)).toEqual([...texts.toReversed(), 'Before she left'])
})

test('an import keeps its dates, is no burst, and is not written below the end of a full inbox', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await addUser(server, 'ben')]
  await follow(ann, ben)
  await activate(server, ann)
  const { feed, drain } = feedWithManualQueue(server, { inbox: 3, trimEvery: 1 })
  const [newer, older] = [numbered(4, 'Newer'), numbered(20, 'Older')]
  await storePosts(feed, ben, newer, server.clock.now() - DAY_MS)
  await drain()
  await storePosts(feed, ben, older, server.clock.now() - 2 * DAY_MS)
  await drain()
  expect((await feed.delivery.metrics.inboxWrites.get()).values).toMatchObject([{ value: 4 }])
  expect(await rowsOf(server, 'senders')).toMatchObject([{ recent_posts: 0, newest_unpushed_id: null }])
  expect(await readLatestTexts(ann, 5)).toEqual([...older, ...newer].toReversed())
})

test('the repair scan resumes a lost fan-out, fills gaps and frees what nobody follows', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  await publish(ben, 'Lost from the inbox')
  await activate(server, ann)
  await server.stopJobs()
  const { feed, waiting, run, drain } = feedWithManualQueue(server)
  await publishPost(feed, ben, { text: 'Its job is lost', visibility: 'public' })
  waiting.length = 0
  await feed.db.transaction(async (tx) => {
    for (const table of ['inbox_entries', 'audiences']) await tx.deleteFrom(table).execute()
    const stray = { viewer_id: ann.id, post_id: feed.newId(), author_id: feed.newId() }
    await tx.insertInto('inbox_entries').values(stray).execute()
  })
  server.clock.advance(2 * DAY_MS)
  await run(REPAIR)
  await drain()
  expect(await rowsOf(server, 'inbox_entries')).toMatchObject([{ author_id: ben.id }, { author_id: ben.id }])
  expect(await rowsOf(server, 'deliveries')).toMatchObject([{ state: 'pushed' }, { state: 'pushed' }])
  expect(await rowsOf(server, 'audiences')).toEqual([{ author_id: ben.id, viewer_id: ann.id }])
})

test('a pull from many authors, some of them prolific, is the plain merge of their posts', async ({ server }) => {
  const { feed } = feedWithManualQueue(server)
  const authorIds = Array.from({ length: 600 }, () => feed.newId())
  const refs = Array.from({ length: 2400 }, (_, at) => ({
    author_id: authorIds[at % 2 ? (at * 7) % 600 : [3, 3, 555][at % 3]],
    id: feed.newId(),
  })).sort((a, b) => (a.id < b.id ? 1 : -1))
  const start = { version: 1, state: 'pulled', position: '', reached: 0, audience_size: 0, requested_at: 0 }
  await feed.db.transaction(async (tx) => {
    for (const authorId of authorIds) await holdSender(tx, authorId)
    const rows = refs.map(({ author_id, id }) => ({ ...start, author_id, post_id: id }))
    await tx.insertInto('deliveries').values(rows).execute()
  })
  const pull = (range) => pullPosts(feed.db.primary, authorIds, { of: 'unpushed', after: '', before: NEWEST, ...range })
  expect(await pull({ limit: 21 })).toEqual(refs.slice(0, 21))
  expect(await pull({ limit: 500, before: refs[99].id })).toEqual(refs.slice(100, 600))
  expect(await pull({ limit: 500, after: refs[70].id })).toEqual(refs.slice(0, 70))
  const counts = {}
  const isInShare = ({ author_id }) => {
    counts[author_id] = (counts[author_id] ?? 0) + 1
    return counts[author_id] <= 10
  }
  expect(await pull({ limit: 200, perAuthor: 10 })).toEqual(refs.filter(isInShare).slice(0, 200))
})
