import { expect } from 'vitest'
import { addVerifiedDomain, followOn, HOST } from '../../../../test/harness/domains.ts'
import { importLinks, numberedCsv, undoImport } from '../../../../test/harness/imports.ts'
import { itemsAt, kindsNotified, report, takeDownPath } from '../../../../test/harness/link-safety.ts'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'

async function setUp(server, fields) {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const key = (await shorten(ann, fields)).short_key
  const queue = (status = 'open') => itemsAt(admin, `/admin/reports?status=${status}`)
  async function send(form) {
    const answer = await fetch(`${server.url}/${key}+report`, {
      method: 'POST',
      headers: BROWSER,
      body: new URLSearchParams(form),
    })
    return { status: answer.status, text: await answer.text() }
  }
  return { ann, admin, key, queue, send }
}

test('a visitor reports through the form, which hides the target and keeps what was typed as text', async ({
  server,
}) => {
  const { key, queue, send } = await setUp(server, { password: 'open sesame' })
  const form = await server.guest.get(`//${key}+report`, { ...BROWSER, 'accept-language': 'ja' })
  expect(form.body).toContain('リンクを報告')
  expect(form.body).not.toContain(TARGET)
  const refused = await send({ note: '</textarea><b>' })
  expect(refused).toMatchObject({ status: 422, text: expect.stringContaining('Choose what is wrong') })
  expect(refused.text).not.toContain('</textarea><b>')
  expect((await send({ reason: 'spam', note: 'x'.repeat(1001) })).status).toBe(422)
  expect((await send({ reason: 'spam', note: 'one\r\ntwo\0' })).text).toContain('Thank you')
  expect(await queue()).toMatchObject([
    { reason: 'spam', note: 'one\ntwo', reporter: null, thing: { content: TARGET } },
  ])
})

test('a report does not pass to the next holder of a key that an undone import freed', async ({ server }) => {
  const { ann, admin, queue } = await setUp(server)
  const done = await importLinks(server, ann, numberedCsv(1))
  await report(server.guest, 'key-0')
  await undoImport(server, ann, done)
  await shorten(await server.signUp('ben'), { custom_alias: 'key-0' })
  const [{ id, thing }] = await queue()
  expect(thing).toBeNull()
  expect((await admin.post(`/admin/reports/${id}/uphold`, { reason: 'fraud' })).status).toBe(204)
  expect(await follow(server, 'key-0')).toBe(TARGET)
})

test('upholding one report takes the link down and closes them all, with the evidence kept', async ({ server }) => {
  const { ann, admin, key, queue } = await setUp(server)
  for (const reporter of [server.guest, server.guest, await server.signUp('ben')]) await report(reporter, key)
  await ann.patch(`/links/${key}`, { url: 'https://example.org/innocent' })
  const reports = await queue()
  expect(reports).toMatchObject(Array(2).fill({ evidence: TARGET, thing: { content: 'https://example.org/innocent' } }))
  expect([await kindsNotified(admin), await kindsNotified(ann)]).toEqual([['site.report'], []])

  await Promise.all(reports.map(({ id }) => admin.post(`/admin/reports/${id}/uphold`, { reason: 'fraud' })))
  expect(await follow(server, key)).toBe(410)
  await report(server.guest, key)
  expect([(await queue()).length, (await queue('upheld')).length]).toEqual([0, 2])
  expect(await itemsAt(admin, '/admin/audit')).toMatchObject([{ action: 'links.take_down', reason: 'fraud' }])
})

test('a dismissed link stays and can be reported anew, and any take-down settles its reports', async ({ server }) => {
  const { admin, key, queue } = await setUp(server)
  await report(server.guest, key)
  const dismissal = `/admin/reports/${(await queue())[0].id}/dismiss`
  expect([(await admin.post(dismissal)).status, (await admin.post(dismissal)).status]).toEqual([204, 404])
  expect(await follow(server, key)).toBe(TARGET)
  await report(server.guest, key)
  await admin.put(takeDownPath(key), { reason: 'fraud' })
  for (const status of ['dismissed', 'upheld']) expect(await queue(status)).toHaveLength(1)
})

test('the report of a link that was deleted since can still be decided', async ({ server }) => {
  const { ann, admin, key, queue } = await setUp(server)
  await report(server.guest, key)
  await ann.delete(`/links/${key}`)
  const [{ id, thing, evidence }] = await queue()
  expect([thing, evidence]).toEqual([null, TARGET])
  expect((await admin.post(`/admin/reports/${id}/uphold`, { reason: 'fraud' })).status).toBe(204)
  expect(await itemsAt(admin, '/admin/audit')).toMatchObject([{ action: 'site.uphold', subject: TARGET }])
})

test('a guest reports the link of the domain that they name', async ({ server }) => {
  const { ann, admin, queue } = await setUp(server, { custom_alias: 'sale' })
  await addVerifiedDomain(ann, admin)
  await shorten(ann, { custom_alias: 'sale', domain: HOST })
  await server.guest.post(`/links/sale/reports?domain=${HOST}`, { reason: 'spam' })
  await admin.post(`/admin/reports/${(await queue())[0].id}/uphold`, { reason: 'spam' })
  expect([await followOn(server, HOST, 'sale'), await follow(server, 'sale')]).toEqual([410, TARGET])
})

test('an address has ten reports an hour, and those of unknown keys count', async ({ server }) => {
  const { send } = await setUp(server)
  for (let n = 0; n < 10; n++)
    expect((await server.guest.post(`/links/none${n}/reports`, { reason: 'spam' })).status).toBe(404)
  const { status, text } = await send({ reason: 'spam', note: 'still here' })
  expect([status, text.includes('still here')]).toEqual([429, true])
})
