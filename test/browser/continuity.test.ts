import { expect } from 'vitest'
import { logIn, openBrowser } from '../harness/browser.ts'
import { importProblem, storeSubmission } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { test } from '../harness/server.ts'

const editorOf = (page) => page.getByRole('textbox', { name: 'Source code' })
const navigate = (page, name) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click()

test('a second tab never costs a draft, and the Python template leaves the input unread', async ({ server, skip }) => {
  needs(skip, 'gcc', 'python3')
  const first = await (await openBrowser(skip, server.url)).newPage()
  await importProblem(server)
  await logIn(first, await server.signUp('ann'), '/problems/doubling')
  const second = await first.context().newPage()
  await second.goto(first.url())
  await editorOf(second).waitFor()

  await first.getByLabel('Programming language').selectOption('python')
  await editorOf(first).getByText('input()').first().click()
  await first.keyboard.press('ControlOrMeta+End')
  await first.keyboard.insertText('print(2 * int(input()))')
  await editorOf(second).getByText('print(2').waitFor()
  await second.getByLabel('Programming language').selectOption('c')
  await second.close()

  await first.reload()
  await first.getByLabel('Programming language').selectOption('python')
  await first.getByRole('button', { name: 'Submit', exact: true }).press('Enter')
  await first.getByRole('status').filter({ hasText: 'Accepted' }).waitFor()
  expect(await first.evaluate(() => document.activeElement.textContent)).toBe('Submit')
})

test('Back and a reload keep a search, a filter and a tab', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage()
  const problem = await importProblem(server, { 'statement/problem.en.md': 'Print $\\vec{n} + \\frac{2n}{2}$.' })
  await storeSubmission(server, await server.signUp('ann'), problem)
  await logIn(page, await server.signUp('root', 'admin'), '/problems')

  await page.getByRole('searchbox').fill('doub')
  await page.waitForURL(/q=doub/)
  await page.getByRole('link', { name: 'Doubling' }).click()
  await page.locator('.math .katex svg[style*=width]').waitFor()
  await page.getByRole('tab', { name: 'Submissions' }).click()
  await page.getByText('Everyone').click()
  await page.getByText('@ann').waitFor()
  await page.reload()
  await page.getByText('@ann').waitFor()
  await page.goBack()
  expect(await page.getByRole('searchbox').inputValue()).toBe('doub')
  await navigate(page, 'Problems')
  await expect.poll(() => page.getByRole('searchbox').inputValue()).toBe('')
})

test('opening a new page while the server is away says so, and keeps the app', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/ERR_CONNECTION_|Failed to fetch|Unable to preload CSS/)
  const page = await browser.newPage()
  await logIn(page, await server.signUp('ann'))
  await page.getByRole('link', { name: 'Find people to follow' }).waitFor()
  await server.stop()
  await navigate(page, 'Feed')
  await page.getByRole('button', { name: 'Reload' }).waitFor()
  expect(await page.getByRole('main').textContent()).toContain('The server cannot be reached')
})
