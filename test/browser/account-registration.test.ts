import { expect } from 'vitest'
import { button, field, focusedField, heading, logOut } from '../harness/account-pages.ts'
import { CLASSROOM_HOST, enterCredentials, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { startTestServer, test } from '../harness/server.ts'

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
  await page.getByText('opens only on the server’s own computer').waitFor()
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
