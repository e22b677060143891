import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { changeAnswer, importProblem, storeJudged } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { test } from '../harness/server.ts'

async function expectUsable(page) {
  await expectAccessible(page)
  await expectNoSideScroll(page)
}

test('an admin filters submissions, rejudges them and sees what changed', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url)
  const [admin, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const problem = await importProblem(server)
  for (const person of [ann, ann, admin]) await storeJudged(server, person, problem, 'AC')
  await storeJudged(server, ann, problem, 'WA')
  await changeAnswer(admin, problem)
  const page = await browser.newPage()
  await logIn(page, admin, '/submissions')

  await page.getByText("Everyone's").click()
  await page.getByLabel('Verdict').selectOption('AC')
  await page.getByRole('combobox', { name: 'Author' }).fill('an')
  await page.getByRole('option', { name: 'ann' }).click()
  await page.waitForURL(/username=ann/)
  await page.reload()
  await expect.poll(() => page.getByRole('link', { name: 'Accepted' }).count()).toBe(2)
  await expectUsable(page)

  await page.getByRole('button', { name: 'Rejudge…' }).click()
  await page.getByText('2 submissions match.').waitFor()
  await expectUsable(page)
  await page.getByRole('button', { name: 'Start the rejudge' }).click()
  await page.getByText('2 changed').waitFor()
  await expectUsable(page)
  await page
    .getByRole('link', { name: /Accepted.*Wrong answer/ })
    .first()
    .click()
  const history = page.getByRole('region', { name: 'Verdict history' })
  await history.getByRole('row', { name: /Accepted.* 1$/ }).waitFor()
  await page.getByRole('button', { name: 'Rejudge', exact: true }).click()
  await expect.poll(() => history.getByText('Wrong answer').count()).toBe(2)
  await expectUsable(page)
  await page.goto('/app/rejudges')
  await page.getByRole('link', { name: 'Doubling · one submission' }).waitFor()
  await expectUsable(page)
})

test('on a phone, a solver shares a solution, and finds it through the ranking and a profile', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const problem = await importProblem(server)
  const { id } = await storeJudged(server, ann, problem, 'AC')
  await storeJudged(server, ben, problem, 'AC')
  await server.drain()
  const page = await browser.newPage({ viewport: PHONE })
  await logIn(page, ann, `/submissions/${id}`)
  await page.getByRole('switch', { name: 'Share this submission' }).click()
  await expect.poll(async () => (await ben.get(`/submissions/${id}`)).status).toBe(200)

  await page.goto('/app/ranking')
  await page.getByRole('row', { name: /^1 .*ann.*You 1$/i }).waitFor()
  await expectUsable(page)
  await page.getByRole('link', { name: 'ann', exact: true }).click()
  const calendar = page.getByRole('listbox', { name: /Submissions by day/ })
  await calendar.getByRole('option', { name: /1 submitted, 1 accepted/ }).waitFor({ state: 'attached' })
  await calendar.press('ArrowLeft')
  await page.getByText(/: 0 submitted, 0 accepted/).waitFor()
  await expectUsable(page)
  await page.getByRole('link', { name: 'Shared solutions' }).click()
  await page.getByRole('link', { name: 'Accepted' }).waitFor()
  await expectUsable(page)
})
