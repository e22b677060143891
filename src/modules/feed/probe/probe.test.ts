import { expect, test } from 'vitest'
import { feedWithManualQueue, follow, publish, readTexts, rowsOf } from '../../../../test/harness/feed.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { toPublicId } from '../posts/post-ref.ts'
import { feedSchema } from '../schema.ts'
import { PROBE_IDS } from './cast.ts'
import { runProbe } from './probe.ts'

async function start(settings) {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed', ...settings })
  const admin = await server.signUp('root', 'admin')
  /** The probe's metrics that are not zero, as any one instance shows them. */
  async function counts() {
    const lines = (await admin.get('//metrics')).body.matchAll(/^tokiba_feed_probe_(\S+) ([1-9]\d*)$/gm)
    return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]))
  }
  return { server, admin, counts }
}

/** One run, in which the database acknowledges and then loses each transaction that `isLost` picks. */
async function probeOnce(server, { isLost = () => false, afterEachWrite }) {
  const { feed, drain } = feedWithManualQueue(server)
  async function transaction(work) {
    const loss = new Error('lost')
    let result
    await feed.db
      .transaction(async (tx) => {
        result = await work(tx)
        if (await isLost(tx)) throw loss
      })
      .catch((error) => (error === loss ? undefined : Promise.reject(error)))
    await drain()
    await afterEachWrite?.()
    return result
  }
  const db = Object.create(feed.db, { transaction: { value: transaction } })
  await runProbe({ ...feed, db }, server.app.platform.log, new AbortController().signal)
}

async function storedProbeIds(server) {
  const tables = [...Object.keys(feedSchema.placements), 'users', 'notifications', 'outbox']
  const rows = await Promise.all(tables.map((table) => rowsOf(server, table)))
  return JSON.stringify(rows).match(new RegExp(`${PROBE_IDS.from}\\w+`, 'g')) ?? []
}

const holds = (table, column, value) => (tx) =>
  tx.selectFrom(table).selectAll().where(column, '=', value).executeTakeFirst()

test("the probe runs on its schedule, finds no leak, and deletes its own rows and nobody else's", async () => {
  const { server, admin, counts } = await start({ TOKIBA_FEED_PROBE_MINUTES: '1' })
  const ann = await server.signUp('ann')
  await follow(admin, ann)
  await publish(ann, 'Hello')
  await expect.poll(counts).toEqual({ runs_total: 1 })
  await server.drain()
  expect(await rowsOf(server, 'posts')).toHaveLength(1)
  // Jobs and buffers write a few rows after a run has cleared up. Stopping makes sure that they all have.
  await server.restart()
  const late = await storedProbeIds(server)
  server.clock.advance(MINUTE_MS)
  await expect.poll(counts).toEqual({ runs_total: 2 })
  await server.drain()

  expect((await storedProbeIds(server)).filter((id) => late.includes(id))).toEqual([])
  expect(await rowsOf(server, 'posts')).toHaveLength(1)
  expect(await readTexts(admin, '/feed', { order: 'latest' })).toEqual(['Hello'])
})

test.for([
  ['block', holds('relations', 'kind', 'blocking')],
  ['restrict', holds('posts', 'visibility', 'private')],
  ['delete', holds('posts', 'text', '')],
])('the probe counts a leak on every path when a %s is acknowledged and has no effect', async ([change, isLost]) => {
  const { server, counts } = await start()
  await probeOnce(server, { isLost })
  const paths = ['post', 'profile', 'scroll', 'latest', 'ranked']
  expect(await counts()).toEqual({
    runs_total: 1,
    ...Object.fromEntries(paths.map((path) => [`leaks_total{change="${change}",path="${path}"}`, 1])),
  })
  expect(server.logs.filter(({ level }) => level === 'error')).toHaveLength(paths.length)
})

test('a feed that shows nothing at all is a failure of the probe, not a pass', async () => {
  const { server, counts } = await start()
  await probeOnce(server, { isLost: holds('posts', 'visibility', 'public') })
  expect(await counts()).toEqual({ runs_total: 1, failures_total: 1 })
})

test('while the probe has a public post out, people see nothing of it', async () => {
  const { server, admin, counts } = await start()
  let seen
  async function look() {
    const post = (await rowsOf(server, 'posts')).find(({ visibility }) => visibility === 'public')
    if (seen || !post) return
    seen = [(await server.guest.get('/site')).body.is_empty, await readTexts(admin)]
    for (const path of ['/users', '/users/me/suggestions', '/admin/users']) {
      seen.push((await admin.get(path)).body.items.filter(({ id }) => id !== admin.id))
    }
    for (const path of [`/posts/${toPublicId(post)}`, `/users/${post.author_id}`, '/users/probe-author']) {
      seen.push((await admin.get(path)).status)
    }
    seen.push((await server.signUp('probe-author')).username)
  }
  await probeOnce(server, { afterEachWrite: look })
  expect(seen).toEqual([true, [], [], [], [], 404, 404, 404, 'probe-author'])
  expect(await counts()).toEqual({ runs_total: 1 })
})
