import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { test } from '../harness/server.ts'

async function openFromMenu(page, name) {
  await page.getByRole('button', { name: 'Account menu' }).click()
  await page.getByRole('menuitem', { name }).click()
}

async function check(page) {
  await expectAccessible(page)
  await expectNoSideScroll(page)
}

test('an admin announces, a student gives her details and writes to the staff, and is answered', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  const [admin, student] = [await browser.newPage(), await browser.newPage({ viewport: PHONE })]
  await logIn(admin, await server.signUp('root', 'admin'))
  await openFromMenu(admin, 'Announcements')
  await admin.getByRole('button', { name: 'New announcement' }).click()
  await admin.getByLabel('Title').fill('Maintenance on Friday')
  await admin
    .getByLabel('Text')
    .fill('The judge rests from **18:00**.\n\n- Deadlines move by a day\n- See [the problems](/app/problems)')
  await admin.getByLabel('Pin above the others').check()
  await admin.locator('strong', { hasText: '18:00' }).waitFor()
  await check(admin)
  await admin.getByRole('button', { name: 'Publish' }).click()
  await admin.getByRole('article').getByText('Pinned').waitFor()

  await student.goto('/app/')
  await student.getByRole('article', { name: 'Maintenance on Friday' }).waitFor()
  await check(student)
  await logIn(student, await server.signUp('hanako'), '/settings')
  await student.getByLabel('Real name').fill('山田 花子')
  await student.getByRole('button', { name: 'Update details' }).click()
  await student.getByText('School details saved').waitFor()
  await openFromMenu(student, 'Messages to the staff')
  await student.getByLabel('Subject').fill('My class is missing')
  await student.getByLabel('Message', { exact: true }).fill('I am in <2B>.\nCould you add it?')
  await student.getByRole('button', { name: 'Send' }).click()
  await student.getByRole('heading', { name: 'My class is missing' }).waitFor()

  await server.signUp('taro')
  await openFromMenu(admin, 'Administration')
  await admin.getByRole('link', { name: 'Users' }).click()
  await admin.getByRole('button', { name: 'More for hanako' }).click()
  await admin.getByRole('menuitem', { name: 'School details' }).click()
  await admin.getByLabel('Class').fill('2B')
  await admin.getByRole('button', { name: 'Save' }).click()
  await admin.getByText('山田 花子 · 2B').waitFor()
  await admin.getByRole('button', { name: 'More for taro' }).click()
  await admin.getByRole('menuitem', { name: 'Reset password' }).click()
  await admin.getByRole('radio', { name: 'A generated password' }).check()
  await admin.getByRole('dialog').getByRole('button', { name: 'Reset password' }).click()
  await server.logIn('taro', await admin.getByLabel('New password').inputValue())
  await admin.getByRole('button', { name: 'Done' }).click()
  await openFromMenu(admin, 'Messages to the staff')
  await admin.getByRole('link', { name: 'My class is missing' }).click()
  await admin.getByText('I am in <2B>.').waitFor()
  await admin.getByRole('navigation', { name: 'Administration' }).waitFor()
  await admin.getByLabel('Reply').fill('It is there now.')
  await admin.getByRole('button', { name: 'Send' }).click()

  await student.getByText('It is there now.').waitFor()
  await check(student)
  await student.getByRole('button', { name: 'Close thread' }).click()
  await student.getByRole('button', { name: 'Reopen thread' }).waitFor()
  expect(await student.getByLabel('Reply').count()).toBe(0)
})
