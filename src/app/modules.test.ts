import { expect } from 'vitest'
import { expectStatus } from '../../test/harness/client.ts'
import { importProblem, RIGHT } from '../../test/harness/judge.ts'
import { needs } from '../../test/harness/needs.ts'
import { startTestServer, test } from '../../test/harness/server.ts'

/** Each does its module's main job, and returns a path that answers as long as the result is kept. */
const JOBS = {
  async judge(server, ann) {
    const problem = await importProblem(server)
    const submission = { problem_id: problem.id, language: 'javascript', source: RIGHT }
    const { id } = expectStatus(await ann.post('/submissions', submission), 202)
    await expect.poll(async () => (await ann.get(`/submissions/${id}`)).body.verdict).toBe('AC')
    return `/submissions/${id}`
  },
  async feed(server, ann) {
    const ben = await server.signUp('ben')
    await ann.put(`/users/me/following/${ben.id}`)
    const { id } = expectStatus(await ben.post('/posts', { text: 'Hello' }), 201)
    expect((await ann.get('/feed')).body.items).toMatchObject([{ id, text: 'Hello' }])
    return `/posts/${id}`
  },
  async links(server, ann) {
    const { short_key } = expectStatus(await ann.post('/shorten', { url: 'https://example.org/' }), 200)
    expect((await server.guest.get(`//${short_key}`)).headers.get('location')).toBe('https://example.org/')
    return `//${short_key}`
  },
}

async function operationsOf(server) {
  return Object.entries((await server.guest.get('/openapi.json')).body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { tags }]) => ({ method: method.toUpperCase(), path, area: tags[0] })),
  )
}

test.for(Object.keys(JOBS))(
  '%s works alone, opens nothing while it is off, and keeps its data',
  async (name, { skip }) => {
    if (name === 'judge') needs(skip, 'gcc')
    const server = await startTestServer({ TOKIBA_MODULES: name })
    const ann = await server.signUp('ann', 'admin')
    const path = await JOBS[name](server, ann)
    const operations = await operationsOf(server)
    expect(new Set(operations.map(({ area }) => area))).toEqual(new Set(['accounts', 'site', name]))
    expect((await server.guest.get('/site')).body).toMatchObject({ modules: [name], is_empty: false })

    await server.restart({
      TOKIBA_MODULES: Object.keys(JOBS)
        .filter((other) => other !== name)
        .join(','),
    })
    expect((await ann.get(path)).status).toBe(404)
    for (const { method, path } of operations.filter(({ area }) => area === name)) {
      expect((await ann.request(method, path.replace(/\{[^}]*\}/g, 'me'))).status, `${method} ${path}`).toBe(404)
    }

    await server.restart({ TOKIBA_MODULES: '' })
    expect([200, 302]).toContain((await ann.get(path)).status)
  },
)
