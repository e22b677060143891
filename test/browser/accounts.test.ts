import { expect } from 'vitest'
import { CLASSROOM_HOST, enterCredentials, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { startTestServer, test } from '../harness/server.ts'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const heading = (page, name) => page.getByRole('heading', { name, exact: true })
const field = (page, label) => page.getByLabel(label, { exact: true })

/** What a screen reader says about the field that has the focus. */
const focusedField = (page) =>
  page.evaluate(() => {
    const input = document.activeElement
    const notes = (input.getAttribute('aria-describedby') ?? '').split(' ').map((id) => document.getElementById(id))
    return [input.labels?.[0], ...notes].map((element) => element?.textContent).join(' | ')
  })

/** A read that is under way when the login ends is refused, and Chromium logs that. */
async function logOut(browser, page) {
  browser.allow(/status of 401 .*\/api\/v1\/(?!auth\/)/)
  await button(page, 'Account menu').click()
  await page.getByRole('menuitem', { name: 'Log out' }).click()
  await page.getByRole('banner').getByRole('link', { name: 'Log in' }).waitFor()
}

async function rename(page, name) {
  await field(page, 'Display name').fill(name)
  await button(page, 'Save').click()
}

test('the set-up link makes the first admin once, and its token leaves the address bar', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const page = await browser.newPage()
  await page.goto('/')
  await page.getByText('open the set-up link that it printed').waitFor()
  await expectAccessible(page)

  const { token } = await server.app.accounts.issueSetupLink()
  await page.goto(`/app/setup#${token}`)
  await enterCredentials(page, 'root', PASSWORD)
  expect(page.url()).toBe(`${new URL(page.url()).origin}/app/`)
  expect((await server.logIn('root')).session.user.role).toBe('admin')

  await button(page, 'Add sample content').click()
  await page.getByText('Sample content added').waitFor()
  await expectAccessible(page)
  expect(await server.app.accounts.directory.findByName('sample-fox')).toBeDefined()

  await logOut(browser, page)
  await page.getByRole('link', { name: 'Create account' }).waitFor()
  await page.goto(`/app/setup#${token}`)
  await heading(page, 'This site is already set up').waitFor()
})

test('a refused registration is explained at the field, in the language of the reader', async ({ server, skip }) => {
  await server.signUp('ann')
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of (409|422)/)
  const page = await browser.newPage({ locale: 'ja-JP' })
  await page.goto('/app/register')

  for (const [username, password, expected] of [
    ['たろう', PASSWORD, /^ユーザー名.*英数字で始めてください/],
    ['ANN', PASSWORD, /^ユーザー名.*すでに使われています/],
    ['taro', 'short', /^パスワード.*8 文字以上で入力してください/],
  ]) {
    await field(page, 'ユーザー名').fill(username)
    await field(page, 'パスワード').fill(password)
    await button(page, 'アカウントを作成').click()
    await expect.poll(() => focusedField(page)).toMatch(expected)
  }
  await expectAccessible(page)

  await field(page, '表示名').fill('<b>太郎</b> {{name}} $t(logIn)')
  await enterCredentials(page, 'taro', PASSWORD)
  await page.getByText('こんにちは、<b>太郎</b> {{name}} $t(logIn) さん。').waitFor()
})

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

test('a new password keeps this browser logged in and ends the other logins', async ({ server, skip }) => {
  const ann = await server.signUp('ann')
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422/)
  const page = await browser.newPage()
  await logIn(page, ann, '/settings')

  await field(page, 'Current password').fill('not the password')
  await field(page, 'New password').fill('a brand new password')
  await button(page, 'Change password').click()
  await expect.poll(() => focusedField(page)).toMatch(/^Current password.*not your current password/)
  await field(page, 'Current password').fill(PASSWORD)
  await button(page, 'Change password').click()
  await page.getByText('Password changed').waitFor()

  await page.reload()
  await heading(page, 'Settings').waitFor()
  expect((await ann.get('/me')).status).toBe(401)
  await server.logIn('ann', 'a brand new password')
})

test('an API key is shown once, copies over plain HTTP, keeps to its scopes and is revoked', async ({
  server,
  skip,
}) => {
  const page = await (await openBrowser(skip, server.url, { host: CLASSROOM_HOST })).newPage()
  await logIn(page, await server.signUp('ann'), '/settings')
  expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined()

  await button(page, 'New API key').click()
  await field(page, 'Name').fill('Backup')
  await field(page, 'Only what I choose').check()
  await button(page, 'Create key').click()
  await page.getByText('Choose at least one.').waitFor()
  await field(page, 'Accounts: Read').check()
  await expectAccessible(page)
  await button(page, 'Create key').click()
  const key = await field(page, 'Your key').inputValue()
  await button(page, 'Copy').click()
  await button(page, 'Done').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await page
    .getByRole('listitem')
    .filter({ hasText: /Backup.*Expires.*Accounts: Read/ })
    .waitFor()
  expect(await page.content()).not.toContain(key)
  await expectAccessible(page)

  await field(page, 'Display name').clear()
  await page.keyboard.press('ControlOrMeta+V')
  await expect.poll(() => field(page, 'Display name').inputValue()).toBe(key)

  const program = server.as({ 'x-api-key': key })
  expect((await program.patch('/me', { display_name: 'Changed' })).status).toBe(403)
  await button(page, 'Revoke').click()
  await button(page.getByRole('dialog'), 'Cancel').click()
  await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toBe('Revoke')
  expect((await program.get('/me')).status).toBe(200)
  await button(page.getByRole('listitem'), 'Revoke').click()
  await button(page.getByRole('dialog'), 'Revoke').click()
  await page.getByText('No API keys').waitFor()
  expect((await program.get('/me')).status).toBe(401)
})

test('an admin pages through accounts, finds one, changes its role and suspends it', async ({ server, skip }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  for (let number = 0; number < 20; number++) {
    await server.app.accounts.createUser({ username: `student${number}`, role: 'user', withApiKey: false })
  }
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 409/, /status of 40[13]/)
  const [page, annsPage] = [await browser.newPage(), await browser.newPage()]
  await logIn(annsPage, ann, '/settings')
  await logIn(page, root, '/admin/users')
  await button(page, 'Load more').click()
  await expect.poll(() => page.getByRole('listitem').count()).toBe(22)

  await field(page, 'Role of root').selectOption('user')
  await button(page, 'Change role').click()
  await page.getByText('The site must keep one active admin').waitFor()

  await page.getByRole('searchbox').fill('ANN')
  await expect.poll(() => page.getByRole('listitem').count()).toBe(1)
  await field(page, 'Role of ann').selectOption('setter')
  await button(page, 'Change role').click()
  await expect.poll(() => field(page, 'Role of ann').inputValue()).toBe('setter')
  expect((await ann.get('/me')).body.role).toBe('setter')

  await button(page, 'Suspend').click()
  await page.getByRole('dialog').waitFor()
  await expectAccessible(page)
  await field(page, 'Reason').fill('Spam')
  await button(page.getByRole('dialog'), 'Suspend').click()
  await page.getByText('Suspended', { exact: true }).waitFor()
  await expectAccessible(page)
  await rename(annsPage, 'Still here?')
  await heading(annsPage, 'Log in').waitFor()

  await button(page, 'Restore').click()
  await button(page, 'Suspend').waitFor()
  await enterCredentials(annsPage, 'ann', PASSWORD)
})

test('where registration is by invitation, the link lets one person in', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_REGISTRATION: 'invite' })
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 403.*auth\/register/)
  const [page, guest] = [await browser.newPage(), await browser.newPage()]
  await logIn(page, await server.signUp('root', 'admin'), '/admin/users')
  await guest.goto('/app/register')
  await heading(guest, 'You need an invitation').waitFor()

  await button(page, 'Invite someone').click()
  await page.getByRole('radio', { name: 'Setter' }).check()
  await button(page, 'Create invitation').click()
  const link = await field(page, 'Invitation link').inputValue()
  await page.goto(link)
  await heading(page, 'You are logged in as root').waitFor()

  await guest.goto(link)
  await enterCredentials(guest, 'ann', PASSWORD)
  expect((await server.logIn('ann')).session.user.role).toBe('setter')

  await button(page, 'Log out').click()
  await field(page, 'Username').fill('ben')
  await field(page, 'Password').fill(PASSWORD)
  await button(page, 'Create account').click()
  await page.getByRole('alert').getByText('already used').waitFor()
})
