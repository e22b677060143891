import { expect } from 'vitest'
import { addUser, feedWithManualQueue, follow, publish, rowsOf, unfollow } from '../../../../test/harness/feed.ts'
import { activate, addAudience, entryCount, numbered, readLatestTexts } from '../../../../test/harness/feed-delivery.ts'
import { test } from '../../../../test/harness/server.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { editPost } from '../posts/edit.ts'
import { deletePost } from '../posts/posts.ts'
import { publishPost } from '../posts/publish.ts'
import { switchMode } from './modes.ts'
import { findSender } from './senders.ts'

const DRAFT = { text: 'To all', visibility: 'public' }
const statesOf = async (server) =>
  (await rowsOf(server, 'deliveries')).sort((a, b) => (a.post_id < b.post_id ? -1 : 1)).map((row) => row.state)

test('with the queue stopped every change shows at once, and a restart catches up', async ({ server }) => {
  const [ann, ben, cat] = [await server.signUp('ann', 'admin'), await server.signUp('ben'), await server.signUp('cat')]
  await publish(cat, 'Before the follow')
  await follow(ann, ben)
  const pushed = await publish(ben, 'Pushed')
  await activate(server, ann)
  await server.stopJobs()

  await publish(ben, 'Waiting', 'followers')
  await publish(ben, 'Not for Ann', 'private')
  await publish(ann, 'Her own', 'private')
  await follow(ann, cat)
  await ben.delete(`/posts/${pushed.id}`)
  const expected = ['Her own', 'Waiting', 'Before the follow']
  expect(await readLatestTexts(ann)).toEqual(expected)
  expect(await entryCount(server)).toBe(1)
  server.clock.advance(MINUTE_MS)
  expect((await server.metrics(ann)).tokiba_feed_oldest_undelivered_seconds).toBeGreaterThanOrEqual(60)

  await server.restart()
  await server.drain()
  expect(await readLatestTexts(ann)).toEqual(expected)
  expect(await entryCount(server)).toBe(2)
  expect(await server.metrics(ann)).toMatchObject({
    tokiba_feed_oldest_undelivered_seconds: 0,
    'tokiba_feed_inbox_writes_total{cause="fan-out"}': 1,
    'tokiba_feed_inbox_writes_total{cause="backfill"}': 1,
    'tokiba_feed_delivery_seconds_count{reach="first"}': 1,
    'tokiba_feed_delivery_seconds_count{reach="95%"}': 1,
    'tokiba_feed_delivery_seconds_bucket{le="15",reach="95%"}': 0,
  })

  await unfollow(ann, cat)
  await server.drain()
  expect(await rowsOf(server, 'inbox_entries')).toMatchObject([{ viewer_id: ann.id, author_id: ben.id }])
})

test('five posts in push mode, five in pull mode and five in push mode are all fifteen', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  await activate(server, ann)
  const texts = numbered(15)
  for (const [round, mode] of ['push', 'pull', 'push'].entries()) {
    await server.restart({ TOKIBA_FEED_DELIVERY: mode })
    for (const text of texts.slice(5 * round, 5 * round + 5)) await publish(ben, text)
    await server.drain()
    expect(await readLatestTexts(ann, 4)).toEqual(texts.slice(0, 5 * round + 5).toReversed())
  }
  expect(await entryCount(server)).toBe(10)
  expect(await rowsOf(server, 'senders')).toMatchObject([{ mode: 'push', mode_version: 2 }])
})

test('a fan-out goes 500 followers at a time, and a repeated slice writes nothing', async ({ server }) => {
  const author = await addUser(server, 'author')
  const { feed, waiting, run, drain } = feedWithManualQueue(server)
  await addAudience(feed, author, 1001)
  const post = await publishPost(feed, author, DRAFT)
  const progress = []
  for (let turn = waiting.shift(); turn; turn = waiting.shift()) {
    await Promise.all([run(turn), run(turn)])
    await run(turn)
    const reach = (await feed.delivery.metrics.reach.get()).values.filter((each) => each.metricName.endsWith('count'))
    progress.push([await entryCount(server), ...reach.map(({ labels, value }) => `${labels.reach} ${value}`)].join())
  }
  expect([...new Set(progress)]).toEqual(['500,first 1', '1000,first 1,95% 1', '1001,first 1,95% 1'])
  expect(await statesOf(server)).toEqual(['pushed'])

  await editPost(feed, author, post.id, { text: 'Reworded', visibility: 'followers' })
  expect(waiting).toEqual([])
  await deletePost(feed, author, post.id)
  await drain()
  const regretted = await publishPost(feed, author, DRAFT)
  await run(waiting.shift())
  await deletePost(feed, author, regretted.id)
  waiting.reverse()
  await drain()
  expect(await entryCount(server)).toBe(0)
})

test('a switch to pull stops a fan-out half way, and a switch that was decided too early is void', async ({
  server,
}) => {
  const author = await addUser(server, 'author')
  const { feed, waiting, run, drain } = feedWithManualQueue(server, { slice: 2 })
  await addAudience(feed, author, 5)
  await publishPost(feed, author, DRAFT)
  await run(waiting.shift())
  const before = await findSender(feed.db.primary, author.id)
  await switchMode(feed, before, 'pull')
  expect(await switchMode(feed, before, 'push')).toMatchObject({ mode: 'pull', mode_version: 1 })
  await drain()
  expect([await entryCount(server), await statesOf(server)]).toEqual([2, ['pulled']])
})

test('a burst has one job and one slice at a time, so another author is not kept waiting', async ({ server }) => {
  const [busy, calm] = [await addUser(server, 'busy'), await addUser(server, 'calm')]
  const { feed, waiting, run, drain } = feedWithManualQueue(server, { slice: 10 })
  for (const author of [busy, calm]) await addAudience(feed, author, 5)
  for (const author of [...Array(10).fill(busy), calm]) await publishPost(feed, author, DRAFT)
  expect(waiting.map(({ payload }) => payload.author_id)).toEqual([busy.id, calm.id])
  for (const turn of waiting.splice(0)) await run(turn)
  expect([await entryCount(server), (await statesOf(server)).at(-1)]).toEqual([15, 'pushed'])
  await drain()
  expect(await entryCount(server)).toBe(55)
})

test('a large author is pulled with no inbox writes, and pushed again once their readers are gone', async ({
  server,
}) => {
  const [ann, star] = [await server.signUp('ann', 'admin'), await server.signUp('star')]
  await follow(ann, star)
  await activate(server, ann)
  const { feed } = feedWithManualQueue(server)
  await addAudience(feed, star, 25_000)
  const texts = numbered(10)
  for (const text of texts) await publish(star, text)
  await server.drain()
  expect(await entryCount(server)).toBe(0)
  expect(await server.metrics(ann)).toMatchObject({
    'tokiba_feed_mode_switches_total{to="pull"}': 1,
    'tokiba_feed_deliveries_total{mode="pull"}': 10,
    tokiba_feed_pulled_authors: server.apps.length,
  })

  await feed.db.transaction((tx) => tx.deleteFrom('audiences').where('viewer_id', '!=', ann.id).execute())
  server.clock.advance(HOUR_MS)
  await publishPost({ ...feed, jobs: server.app.platform.jobs }, star, DRAFT)
  await server.drain()
  expect(await entryCount(server)).toBe(1)
  expect(await readLatestTexts(await server.logIn('ann'), 3)).toEqual([DRAFT.text, ...texts.toReversed()])
})
