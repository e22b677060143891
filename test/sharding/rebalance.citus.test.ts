import { expect, onTestFinished, test } from 'vitest'
import { runCli } from '../harness/cli.ts'
import { expectStatus } from '../harness/client.ts'
import { follow, publish, readPages } from '../harness/feed.ts'
import { comment } from '../harness/feed-posts.ts'
import { newInstallation } from '../harness/installation.ts'
import { keysListed, shorten, follow as visit } from '../harness/links.ts'
import { startTestServer } from '../harness/server.ts'
import { runSql } from '../harness/services/postgres.ts'
import { readShards } from '../harness/sharding.ts'

const SPARE = process.env.TOKIBA_TEST_CITUS_SPARE
const ROUNDS_AT_REST = 3

/** One person's round after round of writes and reads. It keeps what was acknowledged, and stops at the first fault. */
function startLoad(server, person, neighbour) {
  const made = { posts: [], links: [], clicks: 0, rounds: 0 }
  let isOn = true
  async function round(name) {
    const post = await publish(person, name)
    made.posts.push(post)
    await publish(person, `secret ${name}`, 'private')
    expectStatus(await neighbour.put(`/posts/${post.id}/like`), 200)
    await comment(neighbour, post, name)
    const link = await shorten(person, { url: `https://example.org/${name}` })
    made.links.push(link)
    for (const { short_key, original_url } of [link, made.links[made.rounds >> 1]]) {
      expect(await visit(server, short_key)).toBe(original_url)
      made.clicks++
    }
    for (const order of ['latest', 'ranked']) {
      const { items } = expectStatus(await neighbour.get(`/feed?order=${order}`), 200)
      expect(items.filter((each) => each.visibility === 'private' && each.author.id !== neighbour.id)).toEqual([])
    }
    made.rounds++
  }
  const running = (async () => {
    while (isOn) await round(`${person.username}-${made.rounds}`)
  })().catch((error) => (made.fault = error))
  function stop() {
    isOn = false
    return running
  }
  onTestFinished(stop)
  return { person, neighbour, made, stop }
}

test('a worker joins, takes shards and leaves again under load, and no request fails or is lost', {
  timeout: 1_200_000,
}, async ({ skip }) => {
  if (!SPARE) skip('needs a spare Citus node: set TOKIBA_TEST_CITUS_SPARE, and run this file alone (docs/sharding.md)')
  const { hostname, port } = new URL(`postgres://${SPARE}`)
  const env = await newInstallation({ isSharded: false })
  const query = (text, values) => runSql(env.TOKIBA_DATABASE_URL, text, values)
  const onSpare = (call) => query(`select ${call}`, [hostname, Number(port)])
  expect(await runCli(['db', 'shard', '--shards', '3'], { env })).toMatchObject({ status: 0 })
  const server = await startTestServer({ ...env, TOKIBA_RATE_LIMITS: 'off', TOKIBA_MODULES: 'feed,links' })
  const people = await Promise.all(['ann', 'ben', 'cho', 'dan', 'eve', 'fay'].map((name) => server.signUp(name)))
  const neighbourOf = (index) => people[(index + 1) % people.length]
  for (const [index, person] of people.entries()) await follow(neighbourOf(index), person)
  const loads = people.map((person, index) => startLoad(server, person, neighbourOf(index)))

  const rounds = () => loads.reduce((sum, { made }) => sum + made.rounds, 0)
  const faults = () => loads.flatMap(({ made }) => made.fault ?? [])
  async function letLoadRun() {
    const goal = rounds() + ROUNDS_AT_REST * loads.length
    await expect.poll(() => rounds() >= goal || faults().length > 0).toBe(true)
    expect(faults()).toEqual([])
  }
  async function rebalance(expectedNodes) {
    const before = rounds()
    const [{ id }] = await query("select citus_rebalance_start(rebalance_strategy => 'by_shard_count') as id")
    const tasks = () => query('select status, message from pg_dist_background_task where job_id = $1', [id])
    // Citus would try a failed move again for hours.
    const isOver = (all) =>
      all.every(({ status }) => status === 'done') || all.some(({ message }) => /ERROR/.test(message))
    await expect.poll(async () => isOver(await tasks()), { timeout: 500_000, interval: 500 }).toBe(true)
    expect((await tasks()).filter(({ status }) => status !== 'done')).toEqual([])
    expect(new Set(Object.values(await readShards(env.TOKIBA_DATABASE_URL)).map(({ nodes }) => nodes))).toEqual(
      new Set([expectedNodes]),
    )
    expect(rounds()).toBeGreaterThan(before)
    console.log(`${(await tasks()).length} moves during ${rounds() - before} rounds`)
    await letLoadRun()
  }

  await letLoadRun()
  await onSpare('citus_add_node($1, $2)')
  await rebalance(3)
  await onSpare("citus_set_node_property($1, $2, 'shouldhaveshards', false)")
  await rebalance(2)
  await query('call citus_cleanup_orphaned_resources()')
  await onSpare('citus_remove_node($1, $2)')
  await letLoadRun()
  await Promise.all(loads.map(({ stop }) => stop()))
  expect(faults()).toEqual([])

  await server.flushClicks()
  await server.drain()
  for (const { person, neighbour, made } of loads) {
    const seen = (await readPages(neighbour, '/feed', { order: 'latest', limit: 100 })).flat()
    expect(seen.filter(({ author }) => author.id === person.id).toReversed()).toMatchObject(
      made.posts.map(({ id, text }) => ({ id, text, like_count: 1, comment_count: 1, liked_by_me: true })),
    )
    const keys = made.links.map(({ short_key }) => short_key)
    expect((await keysListed(person)).toSorted()).toEqual(keys.toSorted())
    let clicks = 0
    for (const key of keys) clicks += expectStatus(await person.get(`/stats/${key}`), 200).click_count
    expect(clicks).toBe(made.clicks)
  }
  // This table has no primary key, and Citus can move it only by its replica identity.
  expect(await query('select from impressions limit 1')).toHaveLength(1)
  console.log(`${rounds()} rounds in all`)
})
