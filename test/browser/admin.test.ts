import { expect, test } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { addDeadLetters } from '../harness/jobs-admin.ts'
import { startTestServer } from '../harness/server.ts'

const NAME = 'North High School Programming Club 北高'
const places = (page) => page.getByRole('navigation', { name: /^(Administration|管理)$/ })
const press = (within, name) => within.getByRole('button', { name, exact: true }).click()

async function visit(page, name) {
  await places(page).getByRole('link', { name, exact: true }).click()
}

test('an admin names the site, posts a notice, suspends someone, and finds it all on the log', async ({ skip }) => {
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url)
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  await addDeadLetters(server, 'accounts.prune-expired')
  const page = await browser.newPage()
  await logIn(page, root)
  await press(page, 'Account menu')
  await page.getByRole('menuitem', { name: 'Administration' }).click()
  await page.getByRole('link', { name: '1 Failed jobs' }).waitFor()
  await page.getByText('Jobs that failed on every attempt: 1.').waitFor()
  await expectAccessible(page)

  await visit(page, 'Health')
  await page
    .getByRole('region', { name: 'Database' })
    .getByText(/SQLite answered in \d/)
    .waitFor()
  await expectAccessible(page)

  await visit(page, 'Name and notice')
  await page.getByLabel('Name of this site').fill(NAME)
  await press(page, 'Save name')
  await expect.poll(() => page.title()).toBe(`Name and notice · ${NAME}`)
  await page.getByLabel('Text', { exact: true }).fill('Down for <b>repairs</b> at noon')
  await page.getByLabel('Kind').selectOption('warning')
  await page.getByLabel('Remove by itself').fill('2001-01-01T12:00')
  browser.allow(/status of 422 .*admin\/site/, /status of 403 .*auth\/login/)
  await press(page, 'Show notice')
  await page.getByText('Choose a time in the future').waitFor()
  await page.getByLabel('Remove by itself').fill('')
  await press(page, 'Show notice')
  await page.getByRole('complementary', { name: 'Site notice' }).waitFor()
  await expectAccessible(page)
  await expectNoSideScroll(page)

  await visit(page, 'Users')
  await press(page.getByRole('listitem').filter({ hasText: '@ann' }), 'Suspend')
  await page.getByLabel('Reason').fill('Shared exam answers')
  await press(page.getByRole('dialog'), 'Suspend')
  await page.getByText('Reason: Shared exam answers').waitFor()
  await page.getByLabel('Show', { exact: true }).selectOption('suspended')
  await expect.poll(() => page.getByRole('listitem').count()).toBe(1)

  await visit(page, 'Audit log')
  await expect.poll(() => page.getByRole('listitem').count()).toBe(3)
  await page.getByLabel('Action', { exact: true }).selectOption({ label: 'Suspended an account' })
  await page.getByLabel('Done by').fill('root')
  await page.waitForURL(/actor=root/)
  await page.reload()
  await expect.poll(() => page.getByRole('listitem').allInnerTexts()).toEqual([expect.stringContaining('Shared exam')])
  await expectAccessible(page)
  await page.getByLabel('Last day').fill('2001-01-01')
  await page.getByText('Nothing matches').waitFor()
  await page.setViewportSize(PHONE)
  await expectNoSideScroll(page)

  const phone = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await phone.goto('/app/login')
  await phone.getByRole('main').getByText(NAME).waitFor()
  await phone.getByText('Down for <b>repairs</b> at noon').waitFor()
  await phone.locator('input[data-path=username]').fill('ann')
  await phone.locator('input[data-path=password]').fill(ann.password)
  await phone.keyboard.press('Enter')
  await phone.getByText('理由: Shared exam answers').waitFor()
  await expectNoSideScroll(phone)
  await press(phone, '告知を閉じる')
  await phone.reload()
  await phone.getByRole('heading', { level: 1 }).waitFor()
  expect(await phone.getByRole('complementary').count()).toBe(0)
  await root.patch('/admin/site', { notice: { text: 'Back again' } })
  await phone.reload()
  await phone.getByText('Back again').waitFor()
})
