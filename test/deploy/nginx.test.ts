import { execFileSync, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { ARRIVAL_PATH } from '../../src/platform/http/arrival.ts'
import { createClient, expectStatus, PASSWORD } from '../harness/client.ts'
import { addVerifiedDomain, HOST } from '../harness/domains.ts'
import { imageForm, publishImage } from '../harness/feed-posts.ts'
import { shorten, TARGET } from '../harness/links.ts'
import { findProgram, needs } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'
import { startDeployedNginx } from '../harness/services/deployed-nginx.ts'
import { freePort } from '../harness/services/service.ts'
import { tempDir } from '../harness/temp-dir.ts'
import { ask, expectLiveEvents } from './traffic.ts'

async function startSite(skip, edit) {
  needs(skip, 'nginx')
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_MODULES: 'links,feed' })
  const nginx = await startDeployedNginx([new URL(server.url).port], edit)
  onTestFinished(nginx.stop)
  return { server, nginx, admin: await server.signUp('admin', 'admin') }
}

test('the edge cache keeps uncounted links, apart by host and query, and changes no count', async ({ skip }) => {
  const { server, nginx, admin } = await startSite(skip)
  await addVerifiedDomain(admin, admin)
  const uncounted = { custom_alias: 'sale', count_clicks: false, forward_query: true }
  const long = `${TARGET}/${'a'.repeat(8000)}`
  await shorten(admin, uncounted)
  await shorten(admin, { ...uncounted, domain: HOST, url: `${TARGET}/other` })
  await shorten(admin, { custom_alias: 'counted', url: long })
  async function visit(path, { host, method } = {}) {
    const { status, headers } = await ask({ port: nginx.port, host }, path, { method })
    return `${headers['x-cache']} ${headers.location ?? status}`
  }
  for (const cache of ['MISS', 'HIT']) {
    expect(await visit('/sale')).toBe(`${cache} ${TARGET}`)
    expect(await visit('/sale?a=1')).toBe(`${cache} ${TARGET}?a=1`)
    expect(await visit('/sale', { host: HOST })).toBe(`${cache} ${TARGET}/other`)
    expect(await visit('/counted')).toBe(`MISS ${long}`)
    expect(await visit('/counted', { method: 'HEAD' })).toBe(`MISS ${long}`)
    expect(await visit('/unknown')).toBe('MISS 404')
    expect(await visit('/app/')).toBe('MISS 200')
  }
  await server.flushClicks()
  expect((await admin.get('/stats/counted')).body).toMatchObject({ click_count: 2, bot_count: 2 })

  // Were the header believed, this would put another domain's target in the cache.
  await ask(nginx, '/sale?b=1', { headers: { 'x-forwarded-host': HOST } })
  expect(await visit('/sale?b=1')).toBe(`HIT ${TARGET}?b=1`)
})

test('logins, streams, uploads and private files work through it', async ({ skip }) => {
  const { server, nginx, admin } = await startSite(skip)
  const browser = createClient(() => nginx.url, { origin: nginx.url })
  expectStatus(await browser.post('/auth/login', { username: 'admin', password: PASSWORD }), 200)
  await expectLiveEvents(nginx, server)

  const raw = { width: 900, height: 900, channels: 3 }
  const photo = await sharp(randomBytes(900 * 900 * 3), { raw })
    .png()
    .toBuffer()
  expect(photo.length).toBeGreaterThan(2_000_000)
  expectStatus(await createClient(() => nginx.url, admin.headers).post('/media', imageForm(photo)), 201)

  const path = new URL((await publishImage(admin, 'private')).media[0].url, nginx.url).pathname
  const { status, headers } = await ask(nginx, path, { headers: admin.headers })
  const again = await ask(nginx, path, { headers: { ...admin.headers, 'if-none-match': headers.etag } })
  expect([status, again.status, (await ask(nginx, path)).status]).toEqual([200, 304, 404])
})

test('with TLS it leads HTTP to HTTPS, and tells Tokiba the scheme', async ({ skip }) => {
  needs(skip, 'openssl')
  const [keys, host, tlsPort] = [tempDir(), 'tokiba.example.org', await freePort()]
  const request = `req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=${host}`
  execFileSync(findProgram('openssl'), request.split(' '), { cwd: keys, stdio: 'ignore' })
  const { server, nginx, admin } = await startSite(skip, (files, port) => {
    files['site.conf'] = files['site-tls.conf']
      .replace('listen 80', `listen 127.0.0.1:${port}`)
      .replace('listen 443', `listen 127.0.0.1:${tlsPort}`)
      .replaceAll(`/etc/letsencrypt/live/${host}`, keys)
  })
  expect((await ask({ port: nginx.port, host }, '/sale?a=1')).headers.location).toBe(`https://${host}/sale?a=1`)
  const front = { port: tlsPort, host, ca: readFileSync(join(keys, 'fullchain.pem')) }
  const { text } = await ask(front, ARRIVAL_PATH, { headers: { ...admin.headers, 'x-forwarded-proto': 'http' } })
  expect(JSON.parse(text)).toMatchObject({ protocol: 'https', host })
  await expectLiveEvents(front, server)
  const check = spawnSync(findProgram('nginx'), ['-t', '-p', nginx.folder, '-c', 'nginx.conf', '-e', 'stderr'])
  expect(String(check.stderr)).toContain('test is successful')
})
