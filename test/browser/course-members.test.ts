import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { test } from '../harness/server.ts'

const ROSTER = '学籍番号,氏名,クラス\n00123,山田 太郎,1組\n00124,佐藤 花子,2組\n'

test('a teacher makes a course and resets a password, and a student joins by its link and hears of it live', async ({
  server,
  skip,
}) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const page = await browser.newPage()
  const press = (name) => page.getByRole('button', { name, exact: true }).click()
  await logIn(page, ann, '/courses/new')
  await page.getByLabel('Title').fill('Algorithms')
  await press('Create course')
  await page.getByRole('link', { name: 'Add students' }).click()
  await press('Add from a roster')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(ROSTER) })
  await page.getByText('New account: 2').waitFor()
  await press('Add students')
  await press('Make a join code')
  const code = await page.getByText(/^\w{4}-\w{4}-\w{4}$/).innerText()
  await expectAccessible(page)

  await press('Actions for 山田 太郎')
  await page.getByRole('menuitem', { name: 'Reset password' }).click()
  await press('Reset password')
  const password = await page.getByRole('textbox', { name: 'New password' }).inputValue()
  await press('Done')
  await page.getByRole('link', { name: 'Login slips' }).click()
  const slips = page.getByRole('list', { name: 'Login slips' })
  expect(await slips.getByRole('listitem').filter({ hasText: '山田 太郎' }).innerText()).toContain(password)

  const phone = await browser.newPage({ viewport: PHONE })
  await logIn(phone, ben, '/courses')
  await phone.goto(`/app/courses/join#${code}`)
  await phone.getByLabel('Your class').selectOption({ label: '2組' })
  await phone.getByRole('button', { name: 'Join', exact: true }).click()
  await phone.getByText('Student · 2組').waitFor()
  await page.getByRole('link', { name: 'Overview' }).click()
  await press('New announcement')
  await page.getByLabel('Title').fill('Room change')
  await press('Announce')
  await phone.getByRole('heading', { name: 'Room change' }).waitFor()
  await expectNoSideScroll(phone)

  await page.getByRole('link', { name: 'Settings' }).click()
  await press('Copy course')
  await page.getByRole('dialog').getByLabel('Title').fill('Algorithms again')
  await press('Make the copy')
  await page.getByRole('heading', { name: 'Algorithms again' }).waitFor()
})
