import { createHash, randomBytes } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { connectSqlite } from '../../src/platform/db/sqlite-connection.ts'
import { AGENTS } from '../harness/agents.ts'
import { runCli, startServeProcess } from '../harness/cli.ts'
import { expectStatus, PASSWORD } from '../harness/client.ts'
import { imageForm, plainImage } from '../harness/feed-posts.ts'
import { tempDataDir } from '../harness/installation.ts'
import { untilJudged } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { writePackage } from '../harness/packages.ts'
import { startOnSmallDisk } from '../harness/small-disk.ts'

const MIB = 1024 * 1024
const TOKEN = 'a-token-for-prometheus'
const SETTINGS = { TOKIBA_RATE_LIMITS: 'off', TOKIBA_METRICS_TOKEN: TOKEN }

async function register(server) {
  const session = expectStatus(await server.guest.post('/auth/register', { username: 'ann', password: PASSWORD }), 201)
  return { ...server.as({ authorization: `Bearer ${session.access_token}` }), session }
}

const metricsOf = async (server) =>
  expectStatus(await server.as({ authorization: `Bearer ${TOKEN}` }).get('//metrics'), 200)

function expectFull(reply) {
  expect(reply).toMatchObject({ status: 503, body: { code: 'storage_full' } })
  expect(reply.headers.get('retry-after')).toBe('30')
}

test('a full disk refuses writes clearly, serves reads, damages nothing, and needs no restart', async ({ skip }) => {
  needs(skip, 'bwrap')
  // The probe's own posts would be counted below if the disk filled in the middle of its run.
  const settings = { ...SETTINGS, TOKIBA_MODULES: 'feed,links', TOKIBA_FEED_PROBE_MINUTES: '0' }
  const server = await startOnSmallDisk((disk) => ({ ...settings, TOKIBA_DATA_DIR: `${disk}/data` }))
  const ann = await register(server)
  const [links, posts] = [[], []]
  const shorten = () => ann.post('/shorten', { url: `https://example.org/${randomBytes(500).toString('hex')}` })
  const publish = () => ann.post('/posts', { text: randomBytes(200).toString('hex') })
  const upload = async (width) => ann.post('/media', imageForm(await plainImage(width).png().toBuffer()))

  async function writeUntilRefused() {
    async function write(send, acknowledged) {
      for (let count = 0; count < 2000; count++) {
        const reply = await send()
        if (!(reply.status < 300)) return expectFull(reply)
        acknowledged.push(reply.body)
      }
      throw new Error('The disk never filled')
    }
    await Promise.all([1, 2, 3].flatMap(() => [write(shorten, links), write(publish, posts)]))
  }

  const link = expectStatus(await shorten(), 200)
  const image = expectStatus(await upload(40), 201)
  const post = expectStatus(await ann.post('/posts', { media_ids: [image.id] }), 201)

  // Files leave the last of the disk to the database.
  server.fill(MIB)
  expectFull(await upload(41))
  posts.push(post, expectStatus(await publish(), 201))
  await writeUntilRefused()
  server.fill()

  const reads = ['/me', '/site', '/feed', '/feed?order=latest', `/posts/${post.id}`, '/links', '/notifications']
  for (const path of [...reads, `/stats/${link.short_key}`])
    expect([path, (await ann.get(path)).status]).toEqual([path, 200])
  for (let count = 0; count < 20; count++)
    expectStatus(await server.guest.get(`//${link.short_key}`, { 'user-agent': AGENTS.windows }), 302)
  const refresh = () => server.guest.post('/auth/refresh', { refresh_token: ann.session.refresh_token })
  // Small writes may still fit where a refused one had begun.
  await expect
    .poll(async () => {
      const before = ann.session.refresh_token
      ann.session = expectStatus(await refresh(), 200)
      return ann.session.refresh_token === before
    })
    .toBe(true)
  expect(await server.guest.get('//readyz')).toMatchObject({
    status: 200,
    body: { status: 'degraded', faults: ['disk'] },
  })
  expectFull(await server.guest.get('//readyz?strict'))
  await expect
    .poll(async () => ann.get('/me').then(() => metricsOf(server)))
    .toMatch(/^tokiba_shed_total{queue="log"} [1-9]/m)
  expect(await metricsOf(server)).toMatch(/^tokiba_data_free_bytes 0$/m)

  server.free()
  links.push(link, expectStatus(await shorten(), 200))
  expectStatus(await upload(42), 201)
  expect(expectStatus(await refresh(), 200).refresh_token).not.toBe(ann.session.refresh_token)
  expectStatus(await server.guest.get('//readyz?strict'), 200)
  await expect.poll(async () => (await ann.get(`/stats/${link.short_key}`)).body.click_count).toBe(20)
  await expect.poll(() => metricsOf(server)).not.toMatch(/^tokiba_jobs{.*state="(waiting|running|dead)"} [1-9]/m)
  expect(JSON.parse(server.log().trim().split('\n').at(-1))).toHaveProperty('msg')

  server.fill()
  await writeUntilRefused()
  expect((await server.stop()).status).toBe(0)

  for (const name of ['tokiba.db', 'clicks.db']) {
    const db = connectSqlite(join(server.copy, name))
    expect(db.prepare('PRAGMA integrity_check').all()).toEqual([{ integrity_check: 'ok' }])
    const count = (table) => db.prepare(`select count(*) as n from ${table}`).all()[0].n
    if (name === 'tokiba.db') expect([count('links'), count('posts')]).toEqual([links.length, posts.length])
    db.close()
  }
  const files = readdirSync(join(server.copy, 'files'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'folder-name')
    .map((entry) => join(entry.parentPath, entry.name))
  expect(files.length).toBeGreaterThan(1)
  for (const path of files) expect(createHash('sha256').update(readFileSync(path)).digest('hex')).toBe(basename(path))

  const after = await startServeProcess({ env: { ...settings, TOKIBA_DATA_DIR: server.copy } })
  for (const { short_key, original_url } of links) {
    expect((await after.guest.get(`//${short_key}`)).headers.get('location')).toBe(original_url)
  }
  for (const { id, text } of posts) expect((await after.as(ann.headers).get(`/posts/${id}`)).body.text).toBe(text)
})

test('a judging that meets a full disk waits, spends no attempt, and gets its true verdict', async ({ skip }) => {
  needs(skip, 'bwrap', 'gcc')
  const env = { ...SETTINGS, TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_MODULES: 'judge', TOKIBA_LANGUAGES: 'c' }
  const limits = 'problem_format_version: 2025-09\nname: Doubling\nlimits:\n  time_limit: 10\n'
  const imported = await runCli(['judge', 'import', writePackage({ 'problem.yaml': limits }), '--json'], { env })
  const server = await startOnSmallDisk((disk) => ({ ...env, TMPDIR: `${disk}/tmp` }))
  const ann = await register(server)
  const source =
    '#include <stdio.h>\n#include <unistd.h>\nint main(){int n;scanf("%d",&n);sleep(1);printf("%d\\n",2*n);}'
  const request = { problem_id: imported.json.problems[0].id, language: 'c', source }
  const { id } = expectStatus(await ann.post('/submissions', request), 202)
  const status = async () => (await ann.get(`/submissions/${id}`)).body.status
  async function outcomes() {
    const lines = /^tokiba_job_duration_seconds_count{job_name="judge.judge-submission",outcome="(\w+)"} (\d+)/gm
    return Object.fromEntries([...(await metricsOf(server)).matchAll(lines)].map(([, name, n]) => [name, Number(n)]))
  }

  await expect.poll(status).toBe('running')
  server.fill()
  // Once in the middle of a run, and once before it begins.
  await expect.poll(async () => (await outcomes()).postponed, { interval: 250 }).toBeGreaterThanOrEqual(2)
  expect(await status()).toBe('queued')

  server.free()
  expect((await untilJudged(ann, id)).verdict).toBe('AC')
  await expect.poll(outcomes).toEqual({ postponed: expect.any(Number), done: 1 })
})
