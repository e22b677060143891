import { get } from 'node:http'
import { expect } from 'vitest'
import { clickedLink, NO_PROXIES, startRecorder, visitFrom } from '../../../../test/harness/clicks.ts'
import { allStoredText, blockWrites } from '../../../../test/harness/installation.ts'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { createIdMaker } from '../../../platform/ids.ts'
import { unpack } from './batch.ts'
import { BUFFER_CLICKS, createClickBuffer } from './buffer.ts'
import { countRound, storeBatch, sumRound } from './ledger.ts'
import { findHourlyCounts } from './recent.ts'
import { createRedactor } from './redaction.ts'
import { pruneRawClicks } from './retention.ts'

const makeId = createIdMaker()
const VISIT = visitFrom()
const redact = createRedactor({ ...NO_PROXIES, visitorKey: 'key' })

async function withLink(server) {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'sale' })
  const link = await clickedLink(server, 'sale')
  const db = server.app.platform.sideDb('clicks')
  return {
    ann,
    link,
    db,
    stats: async () => (await ann.get('/stats/sale')).body,
    rows: (table) => db.primary.selectFrom(table).selectAll().execute(),
    /** Stores a batch as another process would, and does not count it. It is dated ahead, so nor does the server. */
    async storeClicks(times, batchId = makeId(server.clock.now() + 5 * MINUTE_MS)) {
      const buffer = createClickBuffer(NO_PROXIES)
      for (const timeMs of times) buffer.add(link, VISIT, timeMs)
      await storeBatch(db, batchId, await redact(buffer.take()))
      return batchId
    },
  }
}

test('a click is counted with no further help, and shows in the list', async ({ server }) => {
  const { ann, stats } = await withLink(server)
  await shorten(ann)
  await follow(server, 'sale')
  await expect.poll(stats).toMatchObject({ click_count: 1, bot_count: 0, last_clicked_at: expect.any(String) })
  expect((await ann.get('/links')).body.items.map((link) => link.click_count)).toEqual([0, 1])
})

test('bots, HEAD requests and prefetches are redirected and are not people; a dead end is no click', async ({
  server,
}) => {
  const { ann, stats } = await withLink(server)
  const replies = [
    await server.guest.get('//sale', { 'user-agent': 'Twitterbot/1.0' }),
    ...(await Promise.all([1, 2, 3].map(() => server.guest.request('HEAD', '//sale', undefined, BROWSER)))),
    await server.guest.get('//sale', { ...BROWSER, 'sec-purpose': 'prefetch;prerender' }),
  ]
  expect(replies.map((reply) => reply.headers.get('location'))).toEqual(Array(5).fill(TARGET))
  await server.flushClicks()
  expect(await stats()).toMatchObject({ click_count: 0, bot_count: 5, last_clicked_at: null })

  const withoutAgent = await new Promise((resolve) => get(`${server.url}/sale`, { agent: false }, resolve))
  expect(withoutAgent.resume().statusCode).toBe(302)
  await ann.patch('/links/sale', { is_active: false })
  await follow(server, 'sale')
  await server.flushClicks()
  expect(await stats()).toMatchObject({ click_count: 0, bot_count: 6 })
})

test('a clean stop loses no click', async ({ server }) => {
  const { stats } = await withLink(server)
  await Promise.all(Array.from({ length: 50 }, () => follow(server, 'sale')))
  await server.restart()
  expect((await stats()).click_count).toBe(50)
})

test('batches that a crashed process stored are counted by one that is running', async ({ server }) => {
  const { stats, storeClicks } = await withLink(server)
  for (let batch = 0; batch < 25; batch++) await storeClicks([1, 2], makeId(server.clock.now()))
  await expect.poll(stats).toMatchObject({ click_count: 50 })
})

test('a batch counts once, by its hours, however often it is stored and however many count it', async ({ server }) => {
  const { db, link, stats, storeClicks } = await withLink(server)
  const times = [2 * HOUR_MS, HOUR_MS, 2 * HOUR_MS - 1]
  const id = await storeClicks(times)
  await storeClicks(times, id)
  await Promise.all([countRound(db), countRound(db)])
  await storeClicks(times, id)
  await storeClicks([HOUR_MS])
  await countRound(db)
  expect(await stats()).toMatchObject({ click_count: 4, last_clicked_at: '1970-01-01T02:00:00.000Z' })
  await Promise.all([sumRound(db), sumRound(db)])
  await storeClicks(times, id)
  await sumRound(db)
  expect(await findHourlyCounts(db.primary, link.id, 0, 3 * HOUR_MS)).toMatchObject([
    { hour_at: HOUR_MS, people: 3 },
    { hour_at: 2 * HOUR_MS, people: 1 },
  ])
})

test('a damaged batch holds up no other', async ({ server }) => {
  const { db, stats, storeClicks } = await withLink(server)
  const id = await storeClicks([1])
  await db.transaction((tx) => tx.updateTable('click_batches').set('data', Buffer.from('damaged')).execute())
  await storeClicks([1, 2])
  expect(await countRound(db)).toEqual({ hasMore: false, links: 1, damagedIds: [id] })
  expect((await stats()).click_count).toBe(2)
})

test("neither a visitor's address nor the path of a referrer is stored", async () => {
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1' })
  const { rows } = await withLink(server)
  const headers = { ...BROWSER, 'x-forwarded-for': '192.0.2.77', referer: 'https://mail.example.net/inbox?token=x' }
  await follow(server, 'sale', headers)
  await server.flushClicks()
  const [batch] = await rows('click_batches')
  const { texts, ...others } = unpack(batch.data)
  expect(texts).toEqual([BROWSER['user-agent'], 'mail.example.net', ''])
  await server.stop()
  const stored = await allStoredText(server.env)
  expect(stored).toContain(TARGET)
  expect(stored + JSON.stringify([others, server.logs])).not.toContain('192.0.2.77')
})

test('raw clicks go after their time, unless they are not counted yet; the totals stay', async ({ server }) => {
  const { db, rows, stats, storeClicks } = await withLink(server)
  await server.stopJobs()
  for (let batch = 0; batch < 15; batch++) await storeClicks([1])
  await countRound(db)
  await sumRound(db)
  const uncounted = await storeClicks([1])
  const prune = (beforeMs) => pruneRawClicks(db, beforeMs, new AbortController().signal)
  await prune(0)
  expect(await rows('click_batches')).toHaveLength(16)
  await prune(HOUR_MS)
  expect(await rows('click_batches')).toMatchObject([{ id: uncounted }])
  expect((await stats()).click_count).toBe(15)
})

test('redirects and new links go on while the click database is locked, and the clicks wait', async ({ server }) => {
  const { ann, db, stats } = await withLink(server)
  const unblock = await blockWrites(db.location, 'click_batches')
  await follow(server, 'sale')
  const flushed = server.flushClicks()
  expect(await follow(server, (await shorten(ann)).short_key)).toBe(TARGET)
  expect(await follow(server, 'sale')).toBe(TARGET)
  expect((await stats()).click_count).toBe(0)
  await unblock()
  await flushed
  await server.flushClicks()
  expect((await stats()).click_count).toBe(2)
})

test('clicks outlast a storage fault', async ({ server }) => {
  const { db, stats } = await withLink(server)
  const rename = (from, to) => db.transaction((tx) => tx.schema.alterTable(from).renameTo(to).execute())
  await rename('click_batches', 'away')
  await follow(server, 'sale')
  await expect(server.flushClicks()).rejects.toThrow('click_batches')
  expect(await follow(server, 'sale')).toBe(TARGET)
  await rename('away', 'click_batches')
  await expect.poll(stats).toMatchObject({ click_count: 2 })
})

test('a worker starts with the first click, and one that died is replaced', async ({ server }) => {
  const { link, stats } = await withLink(server)
  const recorder = startRecorder(server)
  await recorder.flush()
  expect(recorder.workers).toHaveLength(0)
  recorder.record(link, VISIT, 1)
  await recorder.flush()
  await recorder.workers[0].terminate()
  for (let click = 0; click < 2 * BUFFER_CLICKS + 5; click++) recorder.record(link, VISIT, 1)
  await recorder.flush()
  expect(recorder.workers).toHaveLength(2)
  expect((await stats()).click_count).toBe(2 * BUFFER_CLICKS + 6)
})

test('past its bound the buffer drops new clicks, says how many, and recovers', async ({ server }) => {
  const { link, stats } = await withLink(server)
  const recorder = startRecorder(server, { maxWaitingBytes: 1 })
  for (let click = 0; click < 3 * BUFFER_CLICKS; click++) recorder.record(link, VISIT, 1)
  expect(recorder.counts()).toEqual({ waiting: BUFFER_CLICKS, stored: 0, dropped: 2 * BUFFER_CLICKS })
  await recorder.flush()
  recorder.record(link, VISIT, 1)
  await recorder.flush()
  expect((await stats()).click_count).toBe(BUFFER_CLICKS + 1)
})
