import { expect } from 'vitest'
import { expectStatus } from '../../test/harness/client.ts'
import { importProblem, RIGHT } from '../../test/harness/judge.ts'
import { MODULE_SETS } from '../../test/harness/module-sets.ts'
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

const IN_EVERY_SET = ['/me', '/notifications', '/admin/health', '/admin/jobs', '/admin/audit', '/admin/reports']

test.for(MODULE_SETS)(
  'with %s, each module works, opens nothing while it is off, and keeps its data',
  async (set, { skip }) => {
    const on = set.split(',')
    if (on.includes('judge')) needs(skip, 'gcc')
    const server = await startTestServer({ TOKIBA_MODULES: set })
    const ann = await server.signUp('ann', 'admin')
    const paths = []
    for (const name of on) paths.push(await JOBS[name](server, ann))
    const operations = await operationsOf(server)
    expect(new Set(operations.map(({ area }) => area))).toEqual(new Set(['accounts', 'site', ...on]))
    expect((await server.guest.get('/site')).body).toMatchObject({ modules: on, is_empty: false })
    for (const path of IN_EVERY_SET) expectStatus(await ann.get(path), 200)
    await server.drain()
    expect((await ann.get('/admin/jobs/dead')).body.items).toEqual([])
    expect(server.logs.filter(({ level }) => level === 'error')).toEqual([])

    // Some module must stay on, so of all three the links stay.
    const others = Object.keys(JOBS).filter((name) => !on.includes(name))
    const next = others.length > 0 ? others : ['links']
    await server.restart({ TOKIBA_MODULES: next.join(',') })
    for (const [index, name] of on.entries())
      expect((await ann.get(paths[index])).status === 404, name).toBe(!next.includes(name))
    // Once for each module is enough.
    for (const { method, path } of operations.filter(({ area }) => area === set)) {
      expect((await ann.request(method, path.replace(/\{[^}]*\}/g, 'me'))).status, `${method} ${path}`).toBe(404)
    }
    await server.drain()

    await server.restart({ TOKIBA_MODULES: '' })
    for (const path of paths) expect([200, 302]).toContain((await ann.get(path)).status)
  },
)
