import { expect } from 'vitest'
import { button, field, heading, rename } from '../harness/account-pages.ts'
import { enterCredentials, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { PASSWORD } from '../harness/client.ts'
import { test } from '../harness/server.ts'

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

  await button(page, 'More for ann').click()
  await page.getByRole('menuitem', { name: 'Plan for short links' }).click()
  await heading(page, 'Plans').waitFor()
  expect(await page.getByRole('searchbox').inputValue()).toBe('ann')
})
