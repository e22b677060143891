import { expect, test } from 'vitest'
import {
  enterCredentials,
  expectAccessible,
  expectNoSideScroll,
  logIn,
  openBrowser,
  PHONE,
} from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { startMailServer } from '../harness/mail.ts'
import { startWithProvider } from '../harness/oidc.ts'
import { startTestServer } from '../harness/server.ts'

/** Each loads many pages and runs axe on them. */
const SLOW = { timeout: 300_000 }

const press = (within, name) => within.getByRole('button', { name, exact: true }).click()
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor()
const section = (page, name) => page.getByRole('region', { name, exact: true })

async function check(page) {
  await expectAccessible(page)
  await expectNoSideScroll(page)
}

async function signIn(page, subject) {
  await page.getByLabel('Campus number').fill(subject)
  await press(page, 'Sign in')
}

test('a class joins through the provider with one invitation', SLOW, async ({ skip }) => {
  const people = { s1: { name: '山田 花子', preferred_username: 'hana' } }
  const { server, provider } = await startWithProvider(people, { TOKIBA_REGISTRATION: 'invite' })
  const browser = await openBrowser(skip, server.url)
  browser.allow(new RegExp(`^Requested ${provider.issuer}/`), /status of 403.*oidc\/finish/)
  const admin = await browser.newPage()
  await logIn(admin, await server.signUp('root', 'admin'), '/admin/invitations')
  await press(admin, 'Invite someone')
  await admin.getByLabel('Whom is it for?').fill('Class 2B')
  await admin.getByLabel('Number of people').fill('30')
  await check(admin)
  await press(admin, 'Create invitation')
  const link = await admin.getByRole('textbox', { name: 'Invitation link' }).inputValue()

  const hana = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await hana.goto(link)
  await press(hana, 'Campus ID で続ける')
  await signIn(hana, '')
  await heading(hana, 'ログインできませんでした')
  await press(hana, 'Campus ID で続ける')
  await signIn(hana, 's1')
  await heading(hana, 'ユーザー名を決める')
  await check(hana)
  await hana.locator('button[type=submit]').click()
  await hana.waitForURL(/\/app\/?$/)
  await hana.goto('/app/settings')
  await section(hana, 'Campus ID').getByText('連携済み').waitFor()
  await check(hana)

  await admin.reload()
  await admin.getByText('1 of 30 used').waitFor()
  await check(admin)
  await press(admin, 'Revoke')
  await press(admin.getByRole('dialog'), 'Revoke')
  await admin.getByText('No open invitations').waitFor()
})

test('an older account links to the provider, logs in through it and ends its other logins', SLOW, async ({ skip }) => {
  const { server, provider } = await startWithProvider()
  const browser = await openBrowser(skip, server.url)
  browser.allow(new RegExp(`^Requested ${provider.issuer}/`))
  const admin = await browser.newPage()
  await logIn(admin, await server.signUp('root', 'admin'), '/settings')
  await press(admin, 'Link Campus ID')
  await admin.getByRole('dialog').getByLabel('Current password').fill(PASSWORD)
  await press(admin, 'Continue with Campus ID')
  await signIn(admin, 's2')
  await section(admin, 'Campus ID').getByText('Linked', { exact: true }).waitFor()
  // Left open, it would be refused once its login has ended, and Chromium logs that.
  await admin.close()

  const phone = await browser.newPage({ viewport: PHONE })
  await phone.goto('/app/settings')
  await heading(phone, 'Log in')
  await check(phone)
  await press(phone, 'Continue with Campus ID')
  await signIn(phone, 's2')
  await press(phone, 'End all others')
  await press(phone.getByRole('dialog'), 'End')
  await expect.poll(() => section(phone, 'Logins').getByRole('listitem').count(), { timeout: 60_000 }).toBe(1)
  expect(phone.url()).toBe(`${server.url}/app/settings`)
})

test('an address is verified and resets a password, and an admin can hand over a link', SLOW, async ({ skip }) => {
  const mail = await startMailServer()
  const server = await startTestServer(mail.env)
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 403.*reset-password\/check/)
  const page = await browser.newPage()
  await logIn(page, await server.signUp('ann'), '/settings')
  await press(page, 'Add an address')
  await page.getByRole('dialog').getByLabel('Email address').fill('ann@school.example')
  await page.getByRole('dialog').getByLabel('Current password').fill(PASSWORD)
  await press(page, 'Send link')
  await page.getByText('Waiting for you to open the link').waitFor()
  await page.goto((await mail.take(server))[0].url)
  await press(page, 'Verify address')
  await heading(page, 'Address verified')
  await check(page)
  await page.getByRole('link', { name: 'Go to Settings' }).click()
  await section(page, 'Email').getByText('Verified').waitFor()
  await check(page)

  await page.context().clearCookies()
  await page.goto('/app/login')
  await page.getByRole('link', { name: 'Forgot your password?' }).click()
  await page.getByLabel('Email address').fill('ann@school.example')
  await press(page, 'Send reset link')
  await page.getByText('a link is on its way').waitFor()
  await check(page)
  const [{ url }] = await mail.take(server)
  await page.goto(url)
  await page.getByLabel('New password').fill('a brand new one')
  await check(page)
  await press(page, 'Set password and log in')
  await page.waitForURL(/\/app\/?$/)
  await server.logIn('ann', 'a brand new one')
  await page.context().clearCookies()
  await page.goto(url)
  await heading(page, 'This link does not work')

  await server.signUp('root', 'admin')
  await page.goto('/app/admin/users?q=ann')
  await enterCredentials(page, 'root', PASSWORD)
  await press(page, 'More for ann')
  await page.getByRole('menuitem', { name: 'Reset password' }).click()
  await page.getByRole('radio', { name: 'A link' }).waitFor()
  await check(page)
  await press(page.getByRole('dialog'), 'Reset password')
  await page.goto(await page.getByLabel('Reset link').inputValue())
  await page.getByText('For ann.').waitFor()
})
