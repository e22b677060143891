import { expect, vi } from 'vitest'
import { follow, publish, readPages } from '../../../../test/harness/feed.ts'
import { readingOf, readRanked, signUpAll, textsOf } from '../../../../test/harness/feed-reading.ts'
import { test } from '../../../../test/harness/server.ts'
import { SECOND_MS } from '../../../platform/clock.ts'
import { MAX_WAITING_PAGES } from '../ranking/impressions.ts'
import { standardRanker } from '../ranking/ranker.ts'

const NEWEST_FIRST = ['Three', 'Two', 'One']
const hang = () => new Promise(() => {})
function fail() {
  throw new Error('Broken')
}

/** A reader with three posts to read, and one in their inbox that they may not. */
async function arrange(server) {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await follow(ann, ben)
  await ann.get('/feed')
  await server.drain()
  for (const text of NEWEST_FIRST.toReversed()) await publish(ben, text)
  const secret = await publish(ben, 'Secret')
  await server.drain()
  await ben.patch(`/posts/${secret.id}`, { visibility: 'private' })
  return { ann, ben }
}

/** Makes the reads whose SQL matches hang. */
function stall(server, pattern) {
  for (const { platform } of server.apps)
    for (const executor of new Set([platform.db.primary.getExecutor(), platform.db.stale.getExecutor()])) {
      const run = executor.executeQuery.bind(executor)
      vi.spyOn(executor, 'executeQuery').mockImplementation((query) => (pattern.test(query.sql) ? hang() : run(query)))
    }
}

test('a ranker that throws, hangs or gives nonsense is replaced by freshness', async ({ server }) => {
  const { ann } = await arrange(server)
  for (const fault of [{ light: fail }, { score: fail }, { score: hang }, { score: () => [Number.NaN] }]) {
    for (const reading of readingOf(server)) {
      reading.ranker = { ...standardRanker, ...fault }
      reading.limits.deadlinesMs.ranker = 10
    }
    const { items, degraded } = (await ann.get('/feed')).body
    expect(textsOf(items)).toEqual(NEWEST_FIRST)
    expect(degraded).toContain('ranker')
  }
})

test('another ranker changes the order, and cannot show what is hidden', async ({ server }) => {
  const { ann } = await arrange(server)
  const light = () => 1
  const score = async (candidates) => candidates.map(({ id }) => candidates.filter((other) => other.id > id).length)
  for (const reading of readingOf(server)) reading.ranker = { version: 'oldest', light, score }
  expect(await readRanked(ann)).toEqual(NEWEST_FIRST.toReversed())
})

test('with the inbox stalled, both orders pull instead, and a pile of stalled calls is not added to', async ({
  server,
}) => {
  const { ann } = await arrange(server)
  const admin = await server.signUp('root', 'admin')
  stall(server, /^select .* from "inbox_entries"/s)
  for (const { limits } of readingOf(server)) limits.deadlinesMs.inbox = 10
  for (const [order, isPiledUp] of [['ranked'], ['latest'], ['latest', true]]) {
    if (isPiledUp)
      for (const { stages, limits } of readingOf(server)) stages.set('inbox', { running: limits.concurrency })
    const { items, degraded } = (await ann.get(`/feed?order=${order}`)).body
    expect(textsOf(items)).toEqual(NEWEST_FIRST)
    expect(degraded).toContain('inbox')
  }
  const metrics = await server.metrics(admin)
  expect(metrics['tokiba_feed_degraded_total{stage="inbox",cause="deadline"}']).toBeGreaterThan(0)
  expect(metrics['tokiba_feed_degraded_total{stage="inbox",cause="busy"}']).toBeGreaterThan(0)
  expect(metrics['tokiba_feed_page_seconds_count{order="latest",page="first"}']).toBe(2)
})

test('with history, features and recommendations stalled, followed posts still come', async ({ server }) => {
  const { ann } = await arrange(server)
  stall(server, /^select .* from "(affinities|standings|trends)"/s)
  for (const { limits, caches } of readingOf(server)) {
    Object.assign(limits.deadlinesMs, { history: 10, features: 10, popular: 10 })
    caches.clear()
  }
  const { items, degraded } = (await ann.get('/feed')).body
  expect(textsOf(items)).toEqual(NEWEST_FIRST)
  expect(degraded).toEqual(expect.arrayContaining(['features', 'history', 'popular']))
})

test('with the cache gone, a cursor expires and a new scroll goes by time to its end', async ({ server }) => {
  const { ann } = await arrange(server)
  const { next_cursor } = (await ann.get('/feed?limit=1')).body
  for (const reading of readingOf(server)) reading.cache = { get: fail, set: fail, setIfAbsent: fail }
  expect(await ann.get(`/feed?cursor=${next_cursor}`)).toMatchObject({ status: 410, body: { code: 'cursor_expired' } })
  expect((await ann.get('/feed?limit=1')).body.degraded).toContain('sessions')
  expect((await readPages(ann, '/feed', { limit: 2 })).map(textsOf)).toEqual([['Three', 'Two'], ['One']])
})

test('with the queue stopped, new posts still come and the page says that delivery lags', async ({ server }) => {
  const { ann, ben } = await arrange(server)
  await server.stopJobs()
  await publish(ben, 'Waiting')
  server.clock.advance(6 * SECOND_MS)
  for (const order of ['ranked', 'latest']) {
    const { items, degraded } = (await ann.get(`/feed?order=${order}`)).body
    expect(textsOf(items)).toEqual(['Waiting', ...NEWEST_FIRST])
    expect(degraded).toEqual(['delivery'])
  }
})

test('a later page and the count of new posts fail when permission cannot be checked', async ({ server }) => {
  const { ann } = await arrange(server)
  const { next_cursor } = (await ann.get('/feed?limit=1')).body
  for (const { accounts } of server.apps) vi.spyOn(accounts.directory, 'load').mockImplementation(fail)
  for (const path of [`/feed?cursor=${next_cursor}`, '/feed/news?since=2020-01-01T00:00:00Z'])
    expect((await ann.get(path)).status).toBe(500)
})

test('impressions that cannot be written, or wait in too great a number, are dropped and counted', async ({
  server,
}) => {
  const admin = await server.signUp('root', 'admin')
  const [{ impressions }] = readingOf(server)
  for (let count = 0; count <= MAX_WAITING_PAGES; count++) impressions.add({ viewer_id: admin.id })
  expect(impressions.waitingFor(admin.id)).toHaveLength(MAX_WAITING_PAGES)
  await impressions.flush()
  expect(impressions.waitingFor(admin.id)).toEqual([])
  const metrics = await server.metrics(admin)
  expect(metrics['tokiba_feed_impression_pages_total{outcome="dropped"}']).toBe(MAX_WAITING_PAGES + 1)
})
