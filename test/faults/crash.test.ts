import { expect, test } from 'vitest'
import { runCli, startServeProcess } from '../harness/cli.ts'
import { expectStatus, PASSWORD } from '../harness/client.ts'
import { tempDataDir } from '../harness/installation.ts'
import { needs } from '../harness/needs.ts'
import { writePackage } from '../harness/packages.ts'

const WRITERS = 4
const WRITES_BEFORE_KILL = 100
const MAX_WRITES_EACH = 5000

async function register(server, username) {
  const session = expectStatus(await server.guest.post('/auth/register', { username, password: PASSWORD }), 201)
  return { id: session.user.id, headers: { authorization: `Bearer ${session.access_token}` } }
}

/** Writes from several connections until the server is gone. `acknowledged` grows with each answer. */
function keepWriting(write, status) {
  const acknowledged = []
  let count = 0
  async function writer() {
    for (let turn = 0; turn < MAX_WRITES_EACH; turn++) {
      const reply = await write(count++).catch(() => undefined)
      if (!reply) return
      acknowledged.push(expectStatus(reply, status))
    }
  }
  return { acknowledged, ended: Promise.all(Array.from({ length: WRITERS }, writer)) }
}

async function readAll(client, path) {
  const items = []
  for (let cursor = ''; cursor !== null; ) {
    const page = expectStatus(
      await client.get(`${path}&limit=100${cursor && `&cursor=${encodeURIComponent(cursor)}`}`),
      200,
    )
    items.push(...page.items)
    cursor = page.next_cursor
  }
  return items
}

test('after kill -9 in the middle of writing, every acknowledged link and post is there', async () => {
  const env = { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_RATE_LIMITS: 'off' }
  let server = await startServeProcess({ env })
  const [ann, ben] = [await register(server, 'ann'), await register(server, 'ben')]
  await server.as(ben.headers).put(`/users/me/following/${ann.id}`)
  const links = []
  const posts = []

  for (const round of [1, 2]) {
    const author = server.as(ann.headers)
    const shortening = keepWriting((n) => author.post('/shorten', { url: `https://example.org/${round}/${n}` }), 200)
    const posting = keepWriting((n) => author.post('/posts', { text: `Post ${round}.${n}` }), 201)
    await expect
      .poll(() => Math.min(shortening.acknowledged.length, posting.acknowledged.length))
      .toBeGreaterThan(WRITES_BEFORE_KILL)
    expect((await server.stop('SIGKILL')).signal).toBe('SIGKILL')
    await Promise.all([shortening.ended, posting.ended])
    links.push(...shortening.acknowledged)
    posts.push(...posting.acknowledged)
    server = await startServeProcess({ env })
  }

  for (const { short_key, original_url } of links) {
    expect((await server.guest.get(`//${short_key}`)).headers.get('location')).toBe(original_url)
  }
  const feed = (await readAll(server.as(ben.headers), '/feed?order=latest')).map((post) => `${post.id} ${post.text}`)
  expect(feed).toEqual(expect.arrayContaining(posts.map((post) => `${post.id} ${post.text}`)))
  expect(new Set(feed).size).toBe(feed.length)
})

test('after kill -9 in the middle of judging, every acknowledged submission gets its verdict, counted once', async ({
  skip,
}) => {
  needs(skip, 'gcc')
  const env = { TOKIBA_DATA_DIR: tempDataDir(), TOKIBA_RATE_LIMITS: 'off' }
  const limits = 'problem_format_version: 2025-09\nname: Doubling\nlimits:\n  time_limit: 5\n'
  const [problem] = (await runCli(['judge', 'import', writePackage({ 'problem.yaml': limits }), '--json'], { env }))
    .json.problems
  const before = await startServeProcess({ env })
  const { headers } = await register(before, 'ann')
  const factors = [2, 3, 2, 3, 2, 2, 3, 2]
  const ids = []
  const read = (server) => Promise.all(ids.map(async (id) => (await server.as(headers).get(`/submissions/${id}`)).body))
  for (const factor of factors) {
    const source = `#include <stdio.h>\n#include <unistd.h>\nint main(){int n;scanf("%d",&n);usleep(300000);printf("%d\\n",${factor}*n);}`
    const reply = await before.as(headers).post('/submissions', { problem_id: problem.id, language: 'c', source })
    ids.push(expectStatus(reply, 202).id)
  }
  await expect.poll(async () => (await read(before)).map((submission) => submission.status)).toContain('running')
  await before.stop('SIGKILL')

  const after = await startServeProcess({ env })
  await expect
    .poll(async () => (await read(after)).map((submission) => submission.verdict))
    .toEqual(factors.map((factor) => (factor === 2 ? 'AC' : 'WA')))
  expect((await after.guest.get(`/problems/${problem.id}`)).body).toMatchObject({
    submission_count: 8,
    accepted_count: 5,
  })
})
