import { expect } from 'vitest'
import {
  CLASSROOM_HOST,
  enterCredentials,
  expectAccessible,
  expectNoSideScroll,
  logIn,
  openBrowser,
  PHONE,
} from '../harness/browser.ts'
import { storeContest } from '../harness/contests.ts'
import { test } from '../harness/server.ts'

const ROSTER =
  '学籍番号,氏名,チーム,所属,部屋,座席\n00123,山田 太郎,Engines,North,101,1\n00124,Ada Lovelace,,South,Lab 2,2\n'

test('an organiser mends a roster and prints slips, and a contestant is kept to the contest and the device', async ({
  server,
  skip,
}) => {
  const olga = await server.signUp('olga', 'setter')
  const contest = await storeContest(server, olga, { entry: 'invitation' })
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const page = await browser.newPage()
  await logIn(page, olga, `/contests/${contest.id}/accounts`)
  await page.getByLabel('Bind to the first device').check()
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByText('Binding saved').waitFor()

  await page.getByRole('button', { name: 'Add from a roster' }).click()
  const choose = (text) =>
    page.locator('input[type=file]').setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(text) })
  await choose(`${ROSTER}00123,Twin,,,,`)
  await page.getByText('Row 4: The username “00123” is also in row 2.').waitFor()
  await expectAccessible(page)
  await choose(ROSTER)
  await page.getByText('New accounts: 2. New entrants: 2.').waitFor()
  await page.getByRole('button', { name: 'Make accounts' }).click()
  await page.getByRole('link', { name: 'Login slips' }).click()
  const slip = page.getByRole('listitem').filter({ hasText: '山田 太郎' })
  const password = await slip.locator('dd').last().innerText()
  await expectAccessible(page)
  await slip.getByText('Room 101 · Seat 1').waitFor()
  await page.getByText('Lab 2 · Seat 2', { exact: true }).waitFor()
  await page.getByRole('link', { name: 'Back to the accounts' }).click()
  for (const count of [2, 3]) {
    await page.getByRole('button', { name: 'Add numbered teams' }).click()
    await page.getByLabel('How many in all').fill(String(count))
    await page.getByRole('button', { name: 'Make accounts' }).click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await page.getByRole('heading', { name: `${2 + count} contest accounts` }).waitFor()
  }

  const seat = await browser.newPage({ viewport: PHONE })
  await logIn(seat, { username: '00123', password }, '/feed')
  await seat.waitForURL(`**/app/contests/${contest.id}`)
  await seat.goto('/app/problems')
  await seat.getByRole('heading', { name: 'Cup' }).waitFor()
  expect(await seat.getByRole('banner').getByRole('link').count()).toBe(1)

  browser.allow(/status of 401/, /status of 403.*\/auth\/login/)
  const spare = await browser.newPage()
  await spare.goto('/app/login')
  await spare.getByLabel('Username').fill('00123')
  await spare.locator('input[data-path=password]').fill(password)
  await spare.keyboard.press('Enter')
  await spare.getByText('Ask the staff to release it').waitFor()

  await page.setViewportSize(PHONE)
  await page.getByRole('button', { name: 'Actions for 00123' }).waitFor()
  await expectAccessible(page)
  await expectNoSideScroll(page)
  await page.getByRole('button', { name: 'Actions for 00123' }).click()
  await page.getByRole('menuitem', { name: 'Release' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Release' }).click()
  await page.getByText('Released 1 account').waitFor()
  await enterCredentials(spare, '00123', password)

  await spare.getByRole('button', { name: 'Account menu' }).click()
  await spare.getByRole('menuitem', { name: 'Log out' }).click()
  await spare.getByRole('dialog').getByRole('button', { name: 'Log out' }).click()
  await spare.waitForURL(/app\/login/)
})
