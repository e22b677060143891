import { expect } from 'vitest'
import { addVerifiedDomain, followOn, HOST } from '../../../../../test/harness/domains.ts'
import {
  itemsAt,
  kindsNotified,
  SAFETY,
  takeDownPath,
  takenDownLink,
  verdictOn,
} from '../../../../../test/harness/link-safety.ts'
import { addLinks, follow, keysListed, shorten, TARGET } from '../../../../../test/harness/links.ts'
import { test } from '../../../../../test/harness/server.ts'

const grounds = { reason: 'fraud' }
const people = async (server) => [await server.signUp('ann'), await server.signUp('root', 'admin')]
const keysDown = (owner) => keysListed(owner, { status: 'taken_down' })

test('a take-down reaches every cache at once, and only an admin can lift it', async ({ server }) => {
  const [ann, admin] = await people(server)
  const { short_key } = await shorten(ann, { custom_alias: '勉強会場' })
  const expectEverywhere = async (outcome) => {
    for (const _ of server.apps) expect(await follow(server, short_key)).toBe(outcome)
  }
  await expectEverywhere(TARGET)
  await Promise.all([1, 2, 3].map(() => admin.put(takeDownPath(short_key), grounds)))
  await expectEverywhere(410)
  expect(await follow(server, `${short_key}+`)).toBe(410)
  expect((await ann.patch(`/links/${short_key}`, { is_active: true })).body.code).toBe('link_taken_down')
  expect((await ann.get(`/links/${short_key}/take-down`)).body).toMatchObject({ cause: 'admin', reason: 'fraud' })

  await admin.delete(takeDownPath(short_key))
  await expectEverywhere(TARGET)
  expect(await kindsNotified(ann)).toEqual(['links.restored', 'links.taken_down'])
  const [restored, takenDown] = await itemsAt(admin, '/admin/audit')
  expect([restored.action, takenDown]).toMatchObject([
    'links.restore',
    { actor: { username: 'root' }, reason: 'fraud' },
  ])
})

test('an admin finds a link by what a visitor would paste, on every domain', async ({ server }) => {
  const [ann, admin] = await people(server)
  await addVerifiedDomain(ann, admin)
  const { short_url } = await shorten(ann, { custom_alias: '勉強会場' })
  await shorten(ann, { custom_alias: '勉強会場', domain: HOST })
  const search = (q) => itemsAt(admin, `${SAFETY}/links?${new URLSearchParams({ q })}`)
  for (const q of ['勉強会場', ` ${short_url}+?x=1 `, `${HOST}/勉強会場`]) expect(await search(q), q).toHaveLength(2)
  const [{ ref }] = await search(short_url)
  await admin.put(`${SAFETY}/links/${encodeURIComponent(ref)}/take-down`, grounds)
  expect([await followOn(server, HOST, encodeURI('勉強会場')), await follow(server, '勉強会場')]).toEqual([410, TARGET])
  expect(await itemsAt(admin, `${SAFETY}/links`)).toMatchObject([
    { ref, owner: { username: 'ann' }, take_down: grounds },
  ])
  for (const key of ['none', '\0', '@'])
    expect((await admin.put(takeDownPath(key), grounds)).status).toBeOneOf([404, 422])
})

test('blocking a host takes down the links to it, and unblocking restores only those', async ({ server }) => {
  const [ann, admin] = await people(server)
  const targets = [...Array(45).fill('https://www.bad.example/'), 'https://notbad.example/']
  const [first] = await addLinks(
    server,
    ann,
    targets.map((target) => ({ target })),
  )
  await admin.put(takeDownPath(first.short_key), { reason: 'on its own' })
  expect((await admin.put(`${SAFETY}/hosts/BAD.example.`, grounds)).status).toBe(204)
  expect(await verdictOn(ann, 'https://new.bad.example/')).toBe('url_blocked')
  await server.drain()
  expect(await keysDown(ann)).toHaveLength(45)
  expect(await itemsAt(admin, `${SAFETY}/hosts`)).toMatchObject([{ host: 'bad.example', ...grounds }])

  await admin.delete(`${SAFETY}/hosts/bad.example`)
  await server.drain()
  expect(await keysDown(ann)).toEqual([first.short_key])
  expect(await verdictOn(ann, 'https://new.bad.example/')).toBe(200)
  expect(await kindsNotified(ann)).toEqual(['links.many_restored', 'links.many_taken_down', 'links.taken_down'])
  expect((await admin.put(`${SAFETY}/hosts/com`, grounds)).body.errors).toMatchObject([{ field: 'host' }])
})

test('a take-down of an account survives a restart, spares others, and can be undone', async ({ server }) => {
  const [ann, admin] = await people(server)
  const { id } = await addVerifiedDomain(ann, admin)
  await ann.patch(`/link-domains/${id}`, { not_found_url: TARGET })
  await addLinks(server, ann, Array(45).fill({}))
  const [earlier, others] = [await takenDownLink(admin, ann), await shorten(admin)]
  await server.stopJobs()
  await admin.put(`${SAFETY}/accounts/${ann.id}/take-down`, grounds)
  await server.restart()
  await server.drain()
  expect(await keysDown(ann)).toHaveLength(46)
  expect([await follow(server, others.short_key), await followOn(server, HOST, 'any')]).toEqual([TARGET, 404])
  expect((await itemsAt(admin, `${SAFETY}/links`))[0].is_down_with_account).toBe(true)

  await admin.delete(`${SAFETY}/accounts/${ann.id}/take-down`)
  await server.drain()
  expect(await keysDown(ann)).toEqual([earlier])
})
