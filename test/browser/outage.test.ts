import { expect, onTestFinished, test } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { needs } from '../harness/needs.ts'
import { startTestServer } from '../harness/server.ts'
import { startPostgres } from '../harness/services/postgres.ts'

const TOKEN = 'a-token-for-prometheus'
const TRY_AGAIN = 'The server cannot do this right now. Try again shortly.'

test('with the database down the feed shows nothing, pages say so, and the draft and the login outlast it', {
  timeout: 400_000,
}, async ({ skip }) => {
  needs(skip, 'postgres', 'chromium')
  const postgres = await startPostgres()
  onTestFinished(() => postgres.stop())
  const settings = { TOKIBA_DATABASE_URL: postgres.url, TOKIBA_MODULES: 'feed,links', TOKIBA_METRICS_TOKEN: TOKEN }
  const server = await startTestServer(settings)
  const ann = await server.signUp('ann')
  const post = expectStatus(await ann.post('/posts', { text: 'From before' }), 201)
  const paths = ['/feed', '/feed?order=latest', `/posts/${post.id}`, `/users/${ann.id}/posts`]
  for (const path of paths) expectStatus(await ann.get(path), 200)
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 503/, /ERR_INCOMPLETE_CHUNKED_ENCODING/)
  const page = await browser.newPage({ viewport: PHONE })
  await logIn(page, ann, '/feed')
  const editor = page.getByRole('textbox', { name: 'Text of your post' })
  const send = page.getByRole('button', { name: 'Post', exact: true })
  await editor.fill('Written during the outage')

  await postgres.freeze()
  try {
    const replies = [...paths.map((path) => ann.get(path)), ...paths.slice(2).map((path) => server.guest.get(path))]
    for (const reply of await Promise.all(replies)) {
      expect(reply).toMatchObject({ status: 503, body: { code: 'unavailable' } })
      expect(reply.headers.has('retry-after')).toBe(true)
    }
    expect(await server.guest.get('//readyz')).toMatchObject({ status: 200, body: { faults: ['database'] } })
    expectStatus(await server.as({ authorization: `Bearer ${TOKEN}` }).get('//metrics'), 200)

    await send.click()
    await page.getByText(TRY_AGAIN).first().waitFor()
    expect(await editor.inputValue()).toBe('Written during the outage')
    await page.reload()
    await page.getByText(TRY_AGAIN).waitFor()
    await expectAccessible(page)
    await expectNoSideScroll(page)
  } finally {
    await postgres.thaw()
  }

  expect(await editor.inputValue()).toBe('Written during the outage')
  await send.click()
  await page.getByRole('article').getByText('Written during the outage').waitFor()
})
