import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { unzip } from '../harness/privacy.ts'
import { test } from '../harness/server.ts'

const button = (scope, name) => scope.getByRole('button', { name, exact: true })

test('a person downloads their data and leaves, and an admin deletes another', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422 .*\/me\/deletion/, /status of 401/)
  const [aiko, spammer, root] = [
    await server.signUp('aiko'),
    await server.signUp('spammer'),
    await server.signUp('root', 'admin'),
  ]
  const page = await browser.newPage({ viewport: PHONE })
  await logIn(page, aiko, '/settings')
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download my data').click()])
  expect(download.suggestedFilename()).toBe('aiko-data.zip')
  expect((await unzip(readFileSync(await download.path())))['account.json']).toContain(aiko.id)

  await button(page, 'Delete my account').click()
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Delete for good').click()
  await dialog.getByText('This is not your username.').waitFor()
  await dialog.getByLabel('Type aiko to confirm').fill('aiko')
  await button(dialog, 'Delete for good').click()
  await dialog.getByText('This is not your current password.').waitFor()
  await expectAccessible(page)
  await expectNoSideScroll(page)
  await dialog.getByLabel('Password', { exact: true }).fill(aiko.password)
  await button(dialog, 'Delete for good').click()
  await page.getByText('Your account has been deleted.').waitFor()
  expect((await aiko.get('/me')).status).toBe(401)

  await logIn(page, root, '/admin/users')
  await button(page, 'More for spammer').click()
  await page.getByRole('menuitem', { name: 'Delete account' }).click()
  await dialog.getByLabel('Reason').fill('Only spam')
  await button(dialog, 'Delete for good').click()
  await button(page, 'More for spammer').waitFor({ state: 'detached' })
  expect((await spammer.get('/me')).status).toBe(401)
})
