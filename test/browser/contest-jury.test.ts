import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { contestWithJury } from '../harness/contest-jury.ts'
import { finishWith, waitingJudgings } from '../harness/judge.ts'
import { test } from '../harness/server.ts'

test('a judge sees a run arrive, overrides it, and applies a rejudge after seeing its effect', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  await server.stopJobs()
  const { jude, ann, contest, owls, bats, send, board } = await contestWithJury(server)
  const run = await send(owls, 10, 'AC')
  const page = await browser.newPage({ viewport: PHONE })
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const dialog = page.getByRole('dialog')
  async function check() {
    await expectAccessible(page)
    await expectNoSideScroll(page)
  }

  await logIn(page, jude, `/contests/${contest.id}/jury/runs`)
  await page.getByRole('link', { name: 'Accepted' }).waitFor()
  await send(bats, 30, 'WA')
  await page.getByRole('link', { name: 'Wrong answer' }).waitFor()
  await check()
  await page.getByRole('link', { name: 'Wrong answer' }).click()
  await press('Override the verdict…')
  await dialog.getByLabel('New verdict').selectOption('AC')
  await dialog.getByLabel('Reason').fill('Both answers are right')
  await press('Override the verdict', dialog)
  await page.getByRole('region', { name: 'Rulings' }).getByText('Both answers are right').waitFor()
  await dialog.waitFor({ state: 'hidden' })
  await check()

  await page.getByRole('link', { name: 'Rejudges' }).click()
  await page.getByText('Nothing has been rejudged').waitFor()
  await press('Rejudge…')
  await dialog.getByText('1 run will be judged again.').waitFor()
  await dialog.getByLabel('Reason').fill('A stronger test')
  await press('Start the rejudge')
  await page.getByText('0 of 1 judged').waitFor()
  await finishWith(server, (await waitingJudgings(server))[0], 'TLE')
  await page.getByRole('row', { name: /Bats ?up 1/ }).waitFor()
  await check()
  expect((await board())[0][0]).toBe('Owls')
  const own = await browser.newPage()
  await logIn(own, ann, `/contests/${contest.id}/runs/${run.id}`)
  await own.getByText('Accepted').first().waitFor()
  await press('Apply the new verdicts')
  await press('Apply the new verdicts', page.getByRole('alertdialog').or(dialog))
  await page.getByText('The new verdicts count.').waitFor()
  expect((await board())[0][0]).toBe('Bats')
  await own.getByText('Time limit exceeded').first().waitFor()
})
