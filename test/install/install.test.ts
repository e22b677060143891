import { execFile } from 'node:child_process'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { packagePath } from '../../src/platform/package.ts'
import { startServeProcess } from '../harness/cli.ts'
import { expectStatus } from '../harness/client.ts'
import { needs } from '../harness/needs.ts'
import { tempDir } from '../harness/temp-dir.ts'

const CHECKOUT = packagePath('')
// Without what `npm run` and Vitest add, as in a user's shell.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV$)/.test(name)))
const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout

const SOURCES = {
  async 'the tarball'() {
    const folder = tempDir()
    await run(CHECKOUT, 'npm', 'pack', '--pack-destination', folder)
    const tarball = join(folder, readdirSync(folder)[0])
    const files = (await run(folder, 'tar', '-tzf', tarball)).split('\n')
    expect(files).toEqual(
      expect.arrayContaining(['package/LICENSE', 'package/README.md', 'package/dist/web/index.html']),
    )
    expect(files.filter((file) => /\.test\.|^package\/(src|test|data)\//.test(file))).toEqual([])
    return tarball
  },
  'a git URL of the last commit': async () => `git+${pathToFileURL(CHECKOUT)}`,
}

test.for(Object.keys(SOURCES))(
  'installed from %s, it serves its pages and does its three jobs',
  { timeout: 900_000 },
  async (name, { skip }) => {
    needs(skip, 'gcc')
    const cwd = tempDir()
    writeFileSync(join(cwd, 'package.json'), '{"private": true}')
    await run(cwd, 'npm', 'install', await SOURCES[name]())
    const bin = join(cwd, 'node_modules/.bin/tokiba')
    const { api_key } = JSON.parse(
      await run(cwd, bin, 'user', 'create', 'ann', '--role', 'admin', '--api-key', '--json'),
    )
    await run(cwd, bin, 'demo')
    const server = await startServeProcess({ bin, cwd })
    const ann = server.as({ 'x-api-key': api_key })

    const page = expectStatus(await server.guest.get('//app/'), 200)
    const files = [...page.matchAll(/"(\/app\/[^"]+\.(?:js|css))"/g)].map(([, path]) => `/${path}`)
    expect(files.length).toBeGreaterThan(1)
    for (const path of [...files, '//favicon.ico', '/docs']) expectStatus(await server.guest.get(path), 200)

    const problem = expectStatus(await ann.get('/problems/sum-of-two'), 200)
    const source =
      "const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(BigInt)\nconsole.log(String(a + b))"
    const { id } = expectStatus(
      await ann.post('/submissions', { problem_id: problem.id, language: 'javascript', source }),
      202,
    )
    await expect.poll(async () => (await ann.get(`/submissions/${id}`)).body.verdict).toBe('AC')

    const { short_key } = expectStatus(await ann.post('/shorten', { url: 'https://example.org/' }), 200)
    const browser = { 'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0' }
    expectStatus(await server.guest.get(`//${short_key}`, browser), 302)
    await expect.poll(async () => (await ann.get(`/stats/${short_key}`)).body.click_count).toBe(1)

    expect((await ann.get('/feed')).body.items).not.toEqual([])
    expect((await server.stop()).status).toBe(0)
  },
)
