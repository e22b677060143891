import { execFileSync } from 'node:child_process'
import { expect, onTestFinished } from 'vitest'
import { checkAddress } from '../../src/app/doctor-address.ts'
import { readSettings } from '../../src/platform/config/settings.ts'
import { ARRIVAL_PATH } from '../../src/platform/http/arrival.ts'
import { packagePath } from '../../src/platform/package.ts'
import { runCli } from '../harness/cli.ts'
import { findProgram, needs } from '../harness/needs.ts'
import { startTestServer, test } from '../harness/server.ts'
import { startDeployedNginx } from '../harness/services/deployed-nginx.ts'
import { freePort } from '../harness/services/service.ts'
import { tempDir } from '../harness/temp-dir.ts'

const TRUSTING = { TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_MODULES: 'links' }

const byName = (checks) => Object.fromEntries(checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`]))
const examine = async (env, TOKIBA_PUBLIC_URL) =>
  byName(await checkAddress(readSettings({ ...env, TOKIBA_PUBLIC_URL }), [{ command: 'serve', isLive: true }]))

async function proxyTo(server, from = '', to = '') {
  const nginx = await startDeployedNginx([new URL(server.url).port], (files) => {
    files['proxy.conf'] = files['proxy.conf'].replace(from, to)
  })
  onTestFinished(nginx.stop)
  return nginx.url
}

test('the command passes the shipped proxy, and fails one that is not trusted, by its address', async ({ skip }) => {
  needs(skip, 'nginx')
  const server = await startTestServer(TRUSTING)
  async function doctor() {
    const env = { ...server.env, TOKIBA_PUBLIC_URL: await proxyTo(server) }
    const { status, json } = await runCli(['doctor', '--json'], { env })
    return [status, byName(json.checks)['proxy trust']]
  }
  expect(await doctor()).toEqual([0, 'ok: 127.0.0.1 is trusted, and sets the forwarding headers'])
  await server.restart({ TOKIBA_TRUST_PROXY: '192.0.2.1' })
  expect(await doctor()).toEqual([1, expect.stringMatching(/^failed: The proxy at 127.0.0.1 is not trusted/)])
})

test('it names each header that a proxy gets wrong', async ({ skip }) => {
  needs(skip, 'nginx')
  const server = await startTestServer(TRUSTING)
  const without = async (pattern) => examine(server.env, await proxyTo(server, pattern))
  for (const header of ['X-Forwarded-For', 'X-Forwarded-Host', 'X-Forwarded-Proto']) {
    const found = await without(new RegExp(`proxy_set_header ${header} .*`))
    expect(found['proxy trust']).toMatch(new RegExp(`^failed: .*${header}`))
  }
  expect((await without(/proxy_set_header \S*Host .*/g))['public url']).toMatch(/^failed: .* as tokiba, .*pass Host on/)
  const moved = await proxyTo(server, /^/, 'return 308 https://tokiba.example.org$request_uri;')
  expect((await examine(server.env, moved))['public url']).toContain('redirects to https://tokiba.example.org. ')
  const blind = await proxyTo(server, /^/, 'location /.well-known/ { return 404; }')
  expect((await examine(server.env, blind))['public url']).toMatch(/^warning: .*answers 404/)
})

test('it tells this installation from another and from nothing, and a guest learns no address', async ({ server }) => {
  expect(await examine(server.env, server.url)).toEqual({
    'public url': `ok: ${server.url} leads to this installation`,
    'proxy trust': expect.stringMatching(/^ok: no proxy/),
  })
  const stranger = { TOKIBA_SECRET: 'the secret of another installation' }
  expect((await examine(stranger, server.url))['public url']).toMatch(/^warning: .*another secret/)
  const closed = `http://127.0.0.1:${await freePort()}`
  expect((await examine(server.env, closed))['public url']).toMatch(/^warning: .*ECONNREFUSED/)
  const callers = [server.guest, await server.signUp('ann')]
  expect(await Promise.all(callers.map(async (each) => (await each.get(`/${ARRIVAL_PATH}`)).status))).toEqual([
    401, 403,
  ])
})

test('it fails on a disk that is nearly full, before the data folder is made', ({ skip }) => {
  needs(skip, 'bwrap')
  const disk = tempDir()
  const command = [process.execPath, packagePath('bin/tokiba.js'), 'doctor']
  const small = ['--dev-bind', '/', '/', '--size', String(8 * 1024 ** 2), '--tmpfs', disk]
  const env = { TOKIBA_DATA_DIR: `${disk}/data`, TOKIBA_MODULES: 'links' }
  expect(() => execFileSync(findProgram('bwrap'), [...small, ...command], { env, encoding: 'utf8' })).toThrow(
    expect.objectContaining({ status: 1, stdout: expect.stringMatching(/failed +free disk .* 8 MiB free of 8 MiB/) }),
  )
})
