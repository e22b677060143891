import { once } from 'node:events'
import { rm } from 'node:fs/promises'
import { createServer } from 'node:net'
import { expect, onTestFinished } from 'vitest'
import { addDomain, addVerifiedDomain, approve, followOn, HOST } from '../../../../test/harness/domains.ts'
import {
  itemsAt,
  kindsNotified,
  pass,
  report,
  rescan,
  SAFETY,
  takeDownPath,
  useBlockList,
  verdictOn,
} from '../../../../test/harness/link-safety.ts'
import { addLinks, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

const BAD = 'https://bad.example/'

test('only http and https pass, without credentials and off our own short links', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await addVerifiedDomain(ann, admin)
  const cases = {
    'javascript:alert(1)': 'url_scheme',
    'ftp://example.org/': 'url_scheme',
    'https://example.org@bad.example/': 'url_credentials',
    [`${server.url}/abcdefg`]: 'url_loop',
    [`http://${HOST.toUpperCase()}./`]: 'url_loop',
    [`${server.url}/app/`]: 200,
  }
  for (const [url, verdict] of Object.entries(cases)) expect(await verdictOn(ann, url), url).toBe(verdict)
})

test('a list blocks a host with the names below it, or one URL, however it is spelled', async ({ server }) => {
  await useBlockList(server, '0.0.0.0 bad.example\n192.0.2.7\nhttp://site.example/log%20in?a=1\n')
  const ann = await server.signUp('ann')
  const blocked = ['https://a.b.BAD.example.:8443/x', 'http://3221225991/', 'https://site.example/x/../log in?a=1#top']
  for (const url of blocked) expect(await verdictOn(ann, url), url).toBe('url_blocked')
  const allowed = [
    'https://notbad.example/',
    'https://bad.example.org/',
    `${TARGET}?bad.example`,
    'http://site.example/',
  ]
  for (const url of allowed) expect(await verdictOn(ann, url), url).toBe(200)
})

test('every target is screened, at creation and on edit, and the refusal names its field', async ({ server }) => {
  await useBlockList(server, 'bad.example')
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const { short_key } = await shorten(ann)
  const expectRefused = ({ status, body }, field) =>
    expect({ status, ...body }).toMatchObject({
      status: 400,
      code: 'unsafe_target',
      errors: [{ field, code: 'url_blocked' }],
    })
  const changes = {
    url: { url: BAD },
    'variants.1.url': { variants: [TARGET, BAD].map((url) => ({ url, weight: 1 })) },
    'rules.0.url': { rules: [{ countries: ['JP'], url: BAD }] },
  }
  for (const [field, change] of Object.entries(changes)) {
    expectRefused(await ann.post('/shorten', { url: TARGET, ...change }), field)
    expectRefused(await ann.patch(`/links/${short_key}`, change), field)
  }
  const { id } = await addVerifiedDomain(ann, admin)
  for (const field of ['root_url', 'not_found_url'])
    expectRefused(await ann.patch(`/link-domains/${id}`, { [field]: BAD }), field)
  expect(await follow(server, short_key)).toBe(TARGET)
})

test('a changed list counts at once, and one that is damaged or gone keeps its last entries', async ({ server }) => {
  const write = await useBlockList(server, 'old.example')
  const admin = await server.signUp('root', 'admin')
  const state = async () => (await admin.get(SAFETY)).body.block_lists[0]
  await write('bad.example\nnot a host\n')
  for (const _ of server.apps) expect(await state()).toMatchObject({ entries: 1, skipped_lines: 1, error: null })
  expect(await verdictOn(admin, 'https://old.example/')).toBe(200)

  await write('<html><body>Too many requests</body></html>')
  expect(await verdictOn(admin, BAD)).toBe('url_blocked')
  expect((await state()).error).toBe('None of its lines names a host or a URL')
  await write('')
  expect(await verdictOn(admin, BAD)).toBe('url_blocked')
  expect((await state()).error).toContain('It is empty')
  await rm(server.env.TOKIBA_LINKS_BLOCK_LISTS)
  expect(await verdictOn(admin, BAD)).toBe('url_blocked')
  expect((await state()).error).toContain('ENOENT')
})

test('the scheduled re-scan takes down what has since been listed, wherever the target is', async ({ server }) => {
  const write = await useBlockList(server, '')
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await addLinks(
    server,
    ann,
    Array.from({ length: 230 }, (_, n) => (n % 10 === 0 ? { target: BAD } : {})),
  )
  const ruled = await shorten(ann, { rules: [{ countries: ['JP'], url: BAD }] })
  const split = await shorten(ann, { variants: [{ url: BAD, weight: 1 }] })
  const good = await shorten(ann)
  const { id } = await addVerifiedDomain(ann, admin)
  await ann.patch(`/link-domains/${id}`, { root_url: BAD, not_found_url: TARGET })
  await server.drain()
  await write('bad.example')
  await pass(server, DAY_MS, ann, admin)

  const visits = [
    await follow(server, ruled.short_key),
    await follow(server, split.short_key),
    await follow(server, good.short_key),
  ]
  expect(visits).toEqual([410, 410, TARGET])
  expect((await admin.get(SAFETY)).body.sweeps).toMatchObject([{ scope: 'all', checked: 233, changed: 25 }])
  expect((await ann.get(`/links/${ruled.short_key}/take-down`)).body).toMatchObject({
    cause: 'blocked',
    reason: 'bad.example',
  })
  expect(await followOn(server, HOST, '')).not.toBe(BAD)
  expect(await followOn(server, HOST, 'unknown')).toBe(TARGET)
  expect((await kindsNotified(ann)).toSorted()).toEqual(['links.fallback_removed', 'links.many_taken_down'])
  expect((await itemsAt(admin, '/admin/audit?limit=100')).filter(({ actor }) => !actor)).toHaveLength(26)
})

test('a link that an admin restored is left alone until its targets change', async ({ server }) => {
  const write = await useBlockList(server, '')
  const admin = await server.signUp('root', 'admin')
  const { short_key } = await shorten(admin, { url: BAD })
  await write('bad.example')
  await rescan(server, admin)
  await admin.delete(takeDownPath(short_key))
  await rescan(server, admin)
  expect(await follow(server, short_key)).toBe(BAD)
  await admin.patch(`/links/${short_key}`, { rules: [{ countries: ['JP'], url: TARGET }] })
  await rescan(server, admin)
  expect(await follow(server, short_key)).toBe(410)
})

test('the re-scan breaks a loop that a domain closed when it was verified', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const there = await shorten(ann, { url: `https://${HOST}/back` })
  const chain = await shorten(ann, { url: `https://${HOST}/away` })
  const claim = await addDomain(ann)
  const domain = `${HOST}~${ann.id}`
  await addLinks(server, ann, [
    { short_key: 'back', domain, target: there.short_url },
    { short_key: 'away', domain },
  ])
  await approve(admin, claim)
  await rescan(server, admin)
  expect((await ann.get(`/links/${there.short_key}/take-down`)).body.cause).toBe('loop')
  expect(await follow(server, chain.short_key)).toBe(`https://${HOST}/away`)
})

test('the server never connects to a target', async ({ server }) => {
  let connections = 0
  const target = createServer((socket) => socket.destroy(void connections++))
  await once(target.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void target.close())
  const url = `http://127.0.0.1:${target.address().port}/`
  const admin = await server.signUp('root', 'admin')
  const { short_key } = await shorten(admin, { url })
  await admin.patch(`/links/${short_key}`, { url: `${url}edited` })
  expect(await follow(server, short_key)).toBe(`${url}edited`)
  expect(await follow(server, `${short_key}+`)).toBe(200)
  await report(server.guest, short_key)
  expect(await itemsAt(admin, '/admin/reports')).toHaveLength(1)
  await rescan(server, admin)
  expect(connections).toBe(0)
})
