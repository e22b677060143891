import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { MINUTE, storeContest } from '../harness/contests.ts'
import { importProblem, RIGHT } from '../harness/judge.ts'
import { doublerUpTo } from '../harness/jury.ts'
import { needs } from '../harness/needs.ts'
import { test } from '../harness/server.ts'
import { editorOf, verdictOf, writeCode } from '../harness/workspace.ts'

test("a first submission enters a public contest, whose workspace follows the contest's rules", async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url)
  const problem = await importProblem(server)
  const rules = { problems: [problem], languages: '["javascript"]', ends_at: server.clock.now() + 10 * MINUTE }
  const contest = await storeContest(server, null, rules)
  const ann = await server.signUp('ann')
  const page = await browser.newPage()
  await logIn(page, ann, '/problems/doubling')
  await page.getByLabel('Programming language').selectOption('javascript')
  await writeCode(page, '// written for practice')

  await page.goto(`/app/contests/${contest.id}/problems`)
  await page.getByRole('link', { name: 'Doubling' }).click()
  await page.getByRole('heading', { name: 'A. Doubling' }).waitFor()
  expect(await editorOf(page).textContent()).not.toContain('written for practice')
  expect(await page.getByLabel('Programming language').locator('option').allTextContents()).toEqual(['JavaScript'])
  await writeCode(page, doublerUpTo(10))
  await page.getByRole('button', { name: 'Submit', exact: true }).click()
  await page.getByText('you learn only the verdict').waitFor()
  await writeCode(page, RIGHT)
  await page.keyboard.press('Control+Enter')
  await verdictOf(page, 'Accepted').waitFor()
  await page.getByRole('link', { name: /Doubling Solved/ }).waitFor()
  await expectAccessible(page)

  server.clock.advance(10 * MINUTE)
  await page.setViewportSize(PHONE)
  await page.reload()
  await page.getByRole('link', { name: 'Practise' }).waitFor()
  await expectNoSideScroll(page)
  await page.goto(`/app/contests/${contest.id}/runs`)
  await page.getByRole('link', { name: 'Wrong answer' }).waitFor()
  await expectAccessible(page)
  await expectNoSideScroll(page)
  await page.getByRole('link', { name: 'Wrong answer' }).click()
  await expect.poll(() => editorOf(page).textContent()).toContain('n <= 10')
  const { items } = expectStatus(await ann.get(`/contests/${contest.id}/scoreboard`), 200)
  expect(items).toMatchObject([{ name: 'ann', solved: 1, cells: [{ tries: 2 }] }])
})
