import { expect } from 'vitest'
import { button, field, focusedField, heading } from '../harness/account-pages.ts'
import { CLASSROOM_HOST, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { test } from '../harness/server.ts'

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
