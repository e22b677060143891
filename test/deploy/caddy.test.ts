import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ARRIVAL_PATH } from '../../src/platform/http/arrival.ts'
import { packagePath } from '../../src/platform/package.ts'
import { addDomain, approve, HOST } from '../harness/domains.ts'
import { shorten, TARGET } from '../harness/links.ts'
import { findProgram, needs } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'
import { freePort, serviceFolder, startService } from '../harness/services/service.ts'
import { tempDir } from '../harness/temp-dir.ts'
import { ask, expectLiveEvents } from './traffic.ts'

const SHIPPED = packagePath('deploy/caddy/Caddyfile')
const SITE = 'tokiba.example.org'

const homeIn = (folder) => ({ env: { HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder } })
const runCaddy = (folder, ...args) =>
  execFileSync(findProgram('caddy'), args, { ...homeIn(folder), stdio: 'pipe', encoding: 'utf8' })

/** The shipped file on loopback, with Caddy's own authority, which is added to no trust store. */
async function startCaddy(upstreams) {
  const folder = serviceFolder('caddy')
  const file = join(folder, 'Caddyfile')
  let httpPort
  const caddy = await startService(folder, async (port) => {
    httpPort = await freePort()
    const options = ['admin off', 'local_certs', 'skip_install_trust', 'default_bind 127.0.0.1']
    const config = readFileSync(SHIPPED, 'utf8')
      .replace('on_demand_tls', [...options, `http_port ${httpPort}`, `https_port ${port}`, '$&'].join('\n'))
      .replaceAll(':8079', `:${await freePort()}`)
      .replace('127.0.0.1:8080', upstreams.join(' '))
    writeFileSync(file, config)
    const { policies } = JSON.parse(runCaddy(folder, 'adapt', '--config', file)).apps.tls.automation
    for (const { issuers } of policies) expect(issuers).toEqual([{ module: 'internal' }])
    const ready = /certificate obtained successfully/
    return { program: findProgram('caddy'), args: ['run', '--config', file], options: homeIn(folder), ready }
  })
  onTestFinished(caddy.stop)
  return { port: caddy.port, httpPort, ca: readFileSync(join(folder, 'caddy/pki/authorities/local/root.crt')) }
}

test('the Caddyfile is valid as it is shipped', ({ skip }) => {
  needs(skip, 'caddy')
  expect(runCaddy(tempDir(), 'validate', '--config', SHIPPED)).toContain('Valid configuration')
})

test('with one of two processes down, Caddy serves the site, and a link domain once it is verified', async ({
  skip,
}) => {
  needs(skip, 'caddy')
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_PUBLIC_URL: `https://${SITE}` })
  const caddy = await startCaddy([`127.0.0.1:${await freePort()}`, new URL(server.url).host])
  const [site, domain] = [SITE, HOST].map((host) => ({ ...caddy, host }))
  const admin = await server.signUp('admin', 'admin')
  await expect.poll(() => ask(site, '/healthz')).toMatchObject({ status: 200 })
  const forged = { ...admin.headers, 'x-forwarded-host': HOST, 'x-forwarded-proto': 'http' }
  expect(JSON.parse((await ask(site, ARRIVAL_PATH, { headers: forged })).text)).toMatchObject({
    host: SITE,
    protocol: 'https',
    has_forwarded_for: true,
  })
  const headers = { ...admin.headers, 'content-type': 'application/json' }
  for (const custom_alias of ['first', 'second']) {
    const body = JSON.stringify({ url: TARGET, custom_alias })
    expect((await ask(site, '/api/v1/shorten', { method: 'POST', headers, body })).status).toBe(200)
  }
  await expectLiveEvents(site, server)

  const claim = await addDomain(admin)
  await expect(ask(domain, '/sale')).rejects.toThrow(/alert internal error/)
  await approve(admin, claim)
  await shorten(admin, { domain: HOST, custom_alias: 'sale' })
  expect((await ask(domain, '/sale')).headers.location).toBe(TARGET)
  expect((await ask({ port: caddy.httpPort, host: HOST }, '/sale')).headers.location).toContain(`https://${HOST}`)
  await expect(ask({ ...caddy, host: 'stranger.example.com' }, '/')).rejects.toThrow(/alert internal error/)
})
