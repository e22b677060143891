import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { test } from '../harness/server.ts'
import { contestWithCopy } from '../harness/similarity.ts'
import { TEMPLATES } from '../harness/similarity-set.ts'

test('a judge gives a template, runs a check and follows a match on both sides', async ({ server, skip }) => {
  const jude = await server.signUp('jude')
  const { contest } = await contestWithCopy(server, jude, await server.signUp('ann'))
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, jude, `/contests/${contest.id}/jury/similarity`)

  await page.getByRole('button', { name: /^Templates of A/ }).click()
  await page.getByLabel('Code', { exact: true }).fill(TEMPLATES[0].source)
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByText('Templates: C++').waitFor()
  await page.getByRole('button', { name: 'Check similarity' }).click()
  await page.getByText(/^Checked on/).waitFor()
  const pair = page.getByRole('link', { name: 'Owls and Bats' })
  await pair.waitFor()
  await expectAccessible(page)

  await pair.click()
  const last = page.getByRole('group', { name: 'Matches' }).getByRole('button').last()
  await last.click()
  const number = await last.locator('b').textContent()
  for (const name of ['Owls', 'Bats'])
    await page.getByLabel(`Source of ${name}`).locator(`[data-number="${number}"]`).waitFor()
  expect(await last.getAttribute('aria-pressed')).toBe('true')
  await expectAccessible(page)
  await page.setViewportSize(PHONE)
  await expectNoSideScroll(page)
})
