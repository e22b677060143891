import { once } from 'node:events'
import { createServer } from 'node:http'
import sharp from 'sharp'
import { expect, onTestFinished } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { startTestServer, test } from '../harness/server.ts'
import { addService } from '../harness/service.ts'

/** Another app's site, with one empty page. */
async function startSite() {
  const site = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end('<!doctype html>'),
  )
  await once(site.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void site.close().closeAllConnections())
  return `http://127.0.0.1:${site.address().port}`
}

async function publishImage(author, visibility) {
  const png = await sharp({ create: { width: 30, height: 20, channels: 3, background: 'teal' } })
    .png()
    .toBuffer()
  const form = new FormData()
  form.set('file', new Blob([png]), 'a.png')
  const { id } = expectStatus(await author.post('/media', form), 201)
  return expectStatus(await author.post('/posts', { text: visibility, visibility, media_ids: [id] }), 201)
}

test('an admin makes a service key on its page, revokes it, and finds both in the audit log', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, await server.signUp('root', 'admin'))
  await page.getByRole('button', { name: 'Account menu' }).click()
  await page.getByRole('menuitem', { name: 'Administration' }).click()
  await page.getByRole('link', { name: 'Service keys', exact: true }).click()
  await page.getByText('No service keys').waitFor()
  await page.getByRole('button', { name: 'New service key' }).click()
  await page.getByLabel('Name').fill('<b>Recipes</b>')
  await page.keyboard.press('Enter')
  const key = await page.getByRole('textbox', { name: 'Service key' }).inputValue()
  const service = server.as({ 'x-api-key': key })
  expectStatus(await service.put('/service/users/1', { username: 'ann' }), 201)
  await page.getByRole('button', { name: 'Done' }).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await expectAccessible(page)

  await page.setViewportSize(PHONE)
  await expectNoSideScroll(page)
  await page.getByRole('button', { name: 'Revoke <b>Recipes</b>' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click()
  await page.getByText('No service keys').waitFor()
  expectStatus(await service.get('/service/users/1'), 401)

  await page.goto('/app/admin/audit')
  for (const text of ['Made a service key', 'Revoked a service key'])
    await page.getByRole('list').getByText(text).waitFor()
})

test("a page of a listed origin posts and shows images with a token, and gets nothing by the site's cookies", async ({
  skip,
}) => {
  const [listed, unlisted] = [await startSite(), await startSite()]
  const server = await startTestServer({ TOKIBA_MODULES: 'feed', TOKIBA_CORS_ORIGINS: listed })
  const service = await addService(server)
  const [ann, root] = [await service.addUser('ann'), await server.signUp('root', 'admin')]
  const [open, mine, roots] = [
    await publishImage(ann, 'public'),
    await publishImage(ann, 'private'),
    await publishImage(root, 'private'),
  ]
  const token = (await service.logIn('ann')).session.access_token
  const browser = await openBrowser(skip, server.url)
  browser.allow(/^Requested http:\/\/127\.0\.0\.1:/, /CORS policy/, /Failed to load resource/)
  const page = await browser.newPage()
  // Another port is the same site, so the browser sends this login's cookies along wherever it may.
  await logIn(page, root)

  async function tryFrom(origin) {
    await page.goto(origin)
    const urls = [open, mine, roots].map((post) => new URL(post.media[0].url, server.url).href)
    return page.evaluate(
      async ({ api, token, key, urls: [open, mine, roots] }) => {
        const headers = { Authorization: `Bearer ${token}` }
        const widthOf = async (src, crossOrigin = null) => {
          const image = Object.assign(new Image(), { crossOrigin, src })
          await image.decode()
          return image.naturalWidth
        }
        const post = { 'Content-Type': 'application/json', 'Idempotency-Key': '1', ...headers }
        const attempts = {
          post: async () =>
            (await fetch(`${api}/posts`, { method: 'POST', headers: post, body: '{"text": "Hi"}' })).status,
          error: async () => (await (await fetch(`${api}/feed`)).json()).code,
          imageByToken: async () => widthOf(URL.createObjectURL(await (await fetch(mine, { headers })).blob())),
          publicImage: () => widthOf(open, 'anonymous'),
          fetchByCookie: async () => (await fetch(roots, { credentials: 'include' })).status,
          imageByCookie: () => widthOf(roots),
          byKey: async () => (await fetch(`${api}/service/users/ext-ann`, { headers: { 'X-API-Key': key } })).status,
        }
        const worked = {}
        for (const [name, attempt] of Object.entries(attempts)) {
          await attempt().then(
            (value) => Object.assign(worked, { [name]: value }),
            () => {},
          )
        }
        return worked
      },
      { api: `${server.url}/api/v1`, token, key: service.key.service_key, urls },
    )
  }

  expect(await tryFrom(listed)).toEqual({ post: 201, error: 'unauthenticated', imageByToken: 30, publicImage: 30 })
  expect(await tryFrom(unlisted)).toEqual({})
})
