import { expect } from 'vitest'
import { button, field, heading, logOut, rename } from '../harness/account-pages.ts'
import { CLASSROOM_HOST, enterCredentials, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { test } from '../harness/server.ts'

test('a login returns to the page that asked for it, survives a reload and stores no token', async ({
  server,
  skip,
}) => {
  await server.signUp('ann')
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of 401.*auth\/login/)
  const page = await browser.newPage()
  await page.goto('/app/settings?from=mail#keys')
  await field(page, 'Username').fill('ann')
  await field(page, 'Password').fill('not the password')
  await page.keyboard.press('Enter')
  await page.getByRole('alert').getByText('The username or password is wrong.').waitFor()
  await expectAccessible(page)

  await enterCredentials(page, 'ann', PASSWORD)
  expect(page.url()).toBe(`${browser.origin}/app/settings?from=mail#keys`)
  await page.reload()
  await heading(page, 'Settings').waitFor()
  const readable = await page.evaluate(() => JSON.stringify([document.cookie, localStorage, sessionStorage]))
  expect(readable).not.toMatch(/eyJ|tokiba_refresh/)

  await page.goto('/app/login?next=//elsewhere.test/')
  await page.waitForURL(`${browser.origin}/app/`)
  await page.goto('/app/admin/users')
  await heading(page, 'This page is not open to you').waitFor()
})

test('a second tab follows each login and logout, and keeps nothing of the last user', async ({ server, skip }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await ann.post('/me/api-keys', { name: 'Key of Ann' })
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const first = await browser.newPage()
  const second = await first.context().newPage()
  await second.goto('/app/settings')
  await heading(second, 'Log in').waitFor()

  await logIn(first, ann)
  await second.getByText('Key of Ann').waitFor()
  await Promise.all([first.reload(), second.reload()])
  await second.getByText('Key of Ann').waitFor()

  await logOut(browser, first)
  await heading(second, 'Log in').waitFor()
  // Never answered, so whatever the list shows comes from the cache.
  await second.route('**/me/api-keys', () => {})
  await logIn(first, ben)
  await second.getByText('@ben').waitFor()
  expect(await second.getByText('Key of Ann').count()).toBe(0)
})

test('a read that a logout overtakes shows no error, and brings no login back', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const page = await browser.newPage()
  const ann = await server.signUp('ann')
  let hold
  const held = new Promise((resolve) => (hold = resolve))
  await page.route('**/api/v1/links?*', hold, { times: 1 })
  await logIn(page, ann)
  const route = await held
  await logOut(browser, page)
  const response = await route.fetch()
  expect(response.status()).toBe(401)
  await route.fulfill({ response })
  await page.getByRole('banner').getByRole('link', { name: 'Log in' }).click()
  await heading(page, 'Log in').waitFor()
  expect(await page.getByRole('alert').count()).toBe(0)
})

test('a login outlasts an expired token and a lost connection, and ends when the server says so', async ({
  server,
  skip,
}) => {
  const ann = await server.signUp('ann')
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 401/, /ERR_FAILED/)
  const page = await browser.newPage()
  // The bell's requests are left unanswered, or one of them could be the first to meet the expired login.
  await page.route(/\/api\/v1\/(live|notifications)/, () => {})
  await logIn(page, ann, '/settings')
  await page.getByText('No API keys').waitFor()

  server.clock.advance(16 * 60_000)
  await page.route('**/auth/refresh', (route) => route.abort(), { times: 1 })
  await rename(page, 'Ann Lee')
  await page.getByRole('alert').getByText('The server cannot be reached').waitFor()
  await button(page, 'Save').click()
  await page.getByText('Display name saved').waitFor()
  expect((await server.logIn('ann')).session.user.display_name).toBe('Ann Lee')

  await page.route('**/auth/refresh', (route) => route.abort(), { times: 1 })
  await page.reload()
  await button(page, 'Reload').click()
  await page.getByText('No API keys').waitFor()

  server.clock.advance(8 * 24 * 3_600_000)
  await rename(page, 'Too late')
  await heading(page, 'Log in').waitFor()
})
