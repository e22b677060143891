import { expect, onTestFinished, test } from 'vitest'
import { storeTry } from '../../test/harness/assignments.ts'
import { createClient, expectStatus } from '../../test/harness/client.ts'
import { storeAssignment, storeCourse } from '../../test/harness/courses.ts'
import { follow, publish, readTexts } from '../../test/harness/feed.ts'
import { block } from '../../test/harness/feed-people.ts'
import { edit } from '../../test/harness/feed-posts.ts'
import { readRanked, signUpAll } from '../../test/harness/feed-reading.ts'
import { startInstances } from '../../test/harness/instances.ts'
import { importProblem, storeJudged } from '../../test/harness/judge.ts'
import { keysListed, shorten, follow as visit } from '../../test/harness/links.ts'
import { replicaMetric, startReplicated, untilUsable } from '../../test/harness/replicas.ts'
import { startTestServer } from '../../test/harness/server.ts'
import { startRedis } from '../../test/harness/services/redis.ts'
import { MINUTE_MS } from '../platform/clock.ts'

/** A home with no replica, and one more process that has one. `there(person)` is the same caller in that region. */
async function startRegions() {
  const { standbys, env } = await startReplicated()
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const home = await startTestServer({ TOKIBA_DATABASE_URL: env.TOKIBA_DATABASE_URL, TOKIBA_REDIS_URL: redis.url })
  const far = await startInstances([{ ...home.env, ...env, TOKIBA_QUEUES: 'none' }], home.clock, home.logs)
  onTestFinished(far.close)
  const [{ platform }] = far.apps
  await untilUsable(platform, standbys[0])
  const there = ({ headers, id }) => ({ id, ...createClient(() => `http://127.0.0.1:${far.port}`, headers) })
  const replicaReads = () => replicaMetric(platform, 'reads_total', 'replica')
  /** Repeats a read until the replica has had a part in it. */
  async function fromReplica(read) {
    const before = await replicaReads()
    let result
    async function readAndCount() {
      result = await read()
      return replicaReads()
    }
    await expect.poll(readAndCount).toBeGreaterThan(before)
    return result
  }
  return { home, far, platform, standby: standbys[0], redis, there, fromReplica }
}

const itemsOf = async (reader, path) => expectStatus(await reader.get(path), 200).items

test('what is restricted, deleted, blocked or hidden at home is hidden at once where the replica is paused', async () => {
  const { home, far, platform, standby, there, fromReplica } = await startRegions()
  const root = await home.signUp('root', 'admin')
  const [ann, ben, cat, dan] = await signUpAll({ ...home, apps: far.apps }, 'ann', 'ben', 'cat', 'dan')
  const [reader, guest] = [there(cat), there(home.guest)]
  await follow(cat, ben)
  const [restricted, deleted] = [await publish(ann, 'restricted'), await publish(ann, 'deleted')]
  const [blocked] = [await publish(ben, 'blocked'), await publish(ann, 'kept'), await publish(dan, 'suspended')]
  const problem = await importProblem(home)
  await home.drain()
  await standby.catchUp()
  await standby.pauseReplay()
  // Candidates are loaded anew, from the replica, however long this test takes.
  platform.db.stale = platform.db.within(10 * MINUTE_MS)
  function readAnew() {
    far.apps[0].modules.feed.reading.caches.clear()
    return readRanked(reader)
  }
  expect((await fromReplica(readAnew)).sort()).toEqual(['blocked', 'deleted', 'kept', 'restricted', 'suspended'])
  expect(await itemsOf(guest, '/problems')).toHaveLength(1)

  await edit(ann, restricted, { visibility: 'followers' })
  expectStatus(await ann.delete(`/posts/${deleted.id}`), 204)
  await block(ben, cat)
  expectStatus(await root.patch(`/admin/users/${dan.id}`, { is_suspended: true }), 200)
  expectStatus(await root.patch(`/problems/${problem.id}`, { visibility: 'hidden' }), 200)

  expect(await fromReplica(readAnew)).toEqual(['kept'])
  expect(await readTexts(reader)).toEqual([])
  expect(await readTexts(reader, `/users/${ann.id}/posts`)).toEqual(['kept'])
  for (const post of [restricted, deleted, blocked]) expectStatus(await reader.get(`/posts/${post.id}`), 404)
  expect((await itemsOf(reader, '/users/me/suggestions')).map(({ username }) => username).sort()).toEqual([
    'ann',
    'root',
  ])
  expect(await itemsOf(guest, '/problems')).toEqual([])
  expectStatus(await reader.get(`/problems/${problem.id}`), 404)
  expectStatus(await there(dan).get('/me'), 401)
  expect((await replicaTexts(platform)).sort()).toEqual(['blocked', 'deleted', 'kept', 'restricted', 'suspended'])
})

async function replicaTexts({ db }) {
  const open = db.stale.selectFrom('posts').select('text').where('visibility', '=', 'public')
  return (await open.where('deleted_at', 'is', null).execute()).map(({ text }) => text)
}

test('people read their own writes where the replica is paused, with a login or a key, and without Redis', async () => {
  const { home, standby, redis, there, fromReplica } = await startRegions()
  const [root, ann] = [await home.signUp('root', 'admin'), await home.signUp('ann')]
  const problem = await importProblem(home)
  const course = await storeCourse(home, root, { students: [ann] })
  const assignment = await storeAssignment(home, course, [problem])
  const readMark = async () => (await itemsOf(there(root), `/courses/${course.id}/gradebook`))[0].total
  const unmarked = await fromReplica(readMark)
  await fromReplica(() => itemsOf(there(root), '/submissions?author=anyone'))
  await standby.pauseReplay()

  await storeTry(home, assignment, ann, 'A', 'AC')
  expect(await readMark()).not.toEqual(unmarked)
  const { short_key } = await shorten(ann)
  await visit(home, short_key)
  await home.flushClicks()
  expect((await there(ann).get(`/stats/${short_key}`)).body.click_count).toBe(1)

  const { api_key } = expectStatus(await root.post('/me/api-keys', { name: 'script' }), 201)
  const script = home.as({ 'x-api-key': api_key })
  for (const hasRedis of [true, false]) {
    if (!hasRedis) await redis.halt()
    for (const caller of [root, script]) {
      const link = await shorten(caller, { url: `https://example.org/${home.app.platform.newId()}` })
      expect(await keysListed(there(caller))).toContain(link.short_key)
      const { text } = await publish(caller, link.short_key)
      expect(await readTexts(there(caller))).toContain(text)
      const { id } = await storeJudged(home, root, problem, 'AC')
      expect((await itemsOf(there(caller), '/submissions')).map((each) => each.id)).toContain(id)
    }
  }
})
