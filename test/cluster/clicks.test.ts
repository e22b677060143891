import autocannon from 'autocannon'
import { expect, test } from 'vitest'
import { runCli, startServeProcess } from '../harness/cli.ts'
import { startCluster } from '../harness/cluster.ts'
import { BROWSER, shorten } from '../harness/links.ts'

/** Sends this many people's requests, spread over the keys, and returns how many were redirected. */
async function visit({ url }, keys, amount) {
  const requests = keys.map((key) => ({ path: `/${key}` }))
  const result = await autocannon({ url, amount, requests, headers: BROWSER, connections: 10, timeout: 100 })
  return result['3xx']
}

async function withLinks(count) {
  const cluster = await startCluster({ TOKIBA_MODULES: 'links' })
  const [ann] = await cluster.signUp('ann')
  const keys = []
  while (keys.length < count) keys.push((await shorten(ann, { tags: ['load'] })).short_key)
  return { ...cluster, ann, keys }
}

const countsOf = async (person) => (await person.get('/links')).body.items.map((link) => link.click_count)

test('100,000 redirects across two processes give exactly 100,000 clicks', { timeout: 600_000 }, async () => {
  const { env, servers, ann, keys } = await withLinks(10)
  expect(await Promise.all(servers.map((server) => visit(server, keys, 50_000)))).toEqual([50_000, 50_000])
  // Once both have stopped, nothing more can be added.
  for (const stopped of await Promise.all(servers.map((server) => server.stop()))) expect(stopped.status).toBe(0)
  const reader = (await startServeProcess({ env })).as(ann.headers)
  expect(await countsOf(reader)).toEqual(Array(10).fill(10_000))
  for (const path of ['/link-stats', '/link-stats?tag=load']) {
    await expect
      .poll(async () => (await reader.get(path)).body)
      .toMatchObject({ clicks: 100_000, visitors: 1, bots: 0 })
  }
  const raw = (await reader.get(`/stats/${keys[0]}/clicks.csv`)).body
  expect(raw.trimEnd().split('\n')).toHaveLength(1 + 10_000)
})

test('the clicks that a killed process had stored are counted once, by the other', async () => {
  const { env, servers, ann, keys } = await withLinks(1)
  const { json } = await runCli(['user', 'create', 'root', '--role', 'admin', '--api-key', '--json'], { env })
  const doomed = servers[1]
  const metrics = async () => (await doomed.as({ 'x-api-key': json.api_key }).get('//metrics')).body
  // A process counts its first batch at once, and the later ones only after some seconds.
  for (const stored of [500, 1000]) {
    expect(await visit(doomed, keys, 500)).toBe(500)
    await expect.poll(metrics).toContain(`tokiba_link_clicks_total{fate="stored"} ${stored}\n`)
  }
  await doomed.stop('SIGKILL')
  await expect.poll(() => countsOf(ann)).toEqual([1000])
  await expect.poll(async () => (await ann.get('/link-stats')).body.clicks).toBe(1000)
})
