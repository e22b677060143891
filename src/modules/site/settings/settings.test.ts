import { once } from 'node:events'
import { get } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { addVerifiedDomain, HOST } from '../../../../test/harness/domains.ts'
import { test } from '../../../../test/harness/server.ts'
import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { createSitePort } from '../port.ts'

const AS_BROWSER = { accept: 'text/html' }
const deeds = async (admin) =>
  (await admin.get('/admin/audit')).body.items.map(({ action, subject }) => [action, subject])

test("the site's name reaches pages and mails as text, in every process and after a restart, but no custom domain", async ({
  server,
}) => {
  const root = await server.signUp('root', 'admin')
  expect((await server.guest.get('/site')).body).toMatchObject({ name: 'Tokiba', notice: null })
  for (const name of ['', ' ', 'a\r\nBcc: b', '\u202eabc', '\u200b', 'x'.repeat(41)]) {
    expect((await root.patch('/admin/site', { name })).body.errors[0].field).toBe('name')
  }
  expect((await root.patch('/admin/site', {})).status).toBe(422)

  const name = '北高 <b> $& Co'
  for (const _ of [1, 2]) expectStatus(await root.patch('/admin/site', { name }), 200)
  expect(await deeds(root)).toEqual([['site.rename', `Tokiba → ${name}`]])
  expect(await createSitePort(server.app.platform).siteName()).toBe(name)
  async function expectNamed() {
    for (const _ of server.apps) {
      expect((await server.guest.get('//nothing-here', AS_BROWSER)).body).toContain(
        '· 北高 &lt;b&gt; $&amp; Co</title>',
      )
    }
    expect((await server.guest.get('//app/')).body).toContain('<title>北高 &lt;b> $&amp; Co</title>')
  }
  await expectNamed()
  await server.restart()
  await expectNamed()

  await addVerifiedDomain(root, root)
  const asking = get(`${server.url}/nothing-here`, { headers: { ...AS_BROWSER, host: HOST }, agent: false })
  const elsewhere = await text((await once(asking, 'response'))[0])
  expect(elsewhere).toContain('<h1>')
  expect(elsewhere).not.toContain('北高')
})

test('a notice is for everyone until it is removed or its time is over, and a refusal changes nothing', async ({
  server,
}) => {
  const root = await server.signUp('root', 'admin')
  const site = async () => (await server.guest.get('/site')).body
  const after = (ms) => new Date(server.clock.now() + ms).toISOString()
  const late = await root.patch('/admin/site', { name: 'Other', notice: { text: 'Old', until: after(-HOUR_MS) } })
  expect(late.body.errors).toMatchObject([{ field: 'notice.until', code: 'notice_over' }])
  expect(await site()).toMatchObject({ name: 'Tokiba', notice: null })

  const notice = { text: 'Down at noon', level: 'warning', until: after(5 * MINUTE_MS) }
  await root.patch('/admin/site', { notice })
  await root.patch('/admin/site', { name: 'North' })
  expect(await site()).toMatchObject({ name: 'North', notice })
  await server.clock.advance(5 * MINUTE_MS)
  expect((await site()).notice).toBe(null)

  await root.patch('/admin/site', { notice: { text: 'Back' } })
  await root.patch('/admin/site', { notice: null })
  expect(await site()).toMatchObject({ name: 'North', notice: null })
  expect((await deeds(root)).slice(0, 2)).toEqual([
    ['site.clear_notice', 'Back'],
    ['site.set_notice', 'Back'],
  ])
})
