import { expect } from 'vitest'
import { defineJob } from '../../src/platform/jobs/job.ts'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { giveUpJudgings } from '../harness/dead-judging.ts'
import { addDeadLetters, addFlakyJob, addWorker, enqueue } from '../harness/jobs-admin.ts'
import { importProblem, storeSubmission } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { startTestServer, test } from '../harness/server.ts'

test('an admin sees what is stuck and why, and retries and discards dead letters', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'default', TOKIBA_MODULES: 'judge,links' })
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, await server.signUp('root', 'admin'))
  await page.getByRole('button', { name: 'Account menu' }).click()
  await page.getByRole('menuitem', { name: 'Administration' }).click()
  await page.getByRole('link', { name: 'Jobs', exact: true }).click()
  await page.getByText('No dead letters').waitFor()
  expect(await page.getByRole('alert').count()).toBe(0)
  expect(await page.getByRole('link', { name: 'Open bull-board' }).count()).toBe(0)

  // The page learns of all this by itself.
  const flaky = Object.assign(addFlakyJob(server), { error: '<b>The disk</b> is full' })
  await enqueue(server, flaky.job, 'payload')
  await enqueue(server, defineJob('judge.some-job', { queue: 'judge' }))
  await enqueue(server, defineJob('feed.some-job', { queue: 'feed' }))
  await addDeadLetters(server, 'feed.fan-out', { queue: 'feed', error: `ENOENT: ${'/a-long-path'.repeat(30)}` })
  const [{ fingerprints }] = await server.app.platform.processes.list()
  await addWorker(server, { fingerprints: { ...fingerprints, files: 'elsewhere' } })
  await page.getByRole('alert').filter({ hasText: '“judge”' }).getByText('tokiba serve --queues all').waitFor()
  await page.getByText('is missing for worker 7 on far-away').waitFor()
  await page.getByText('1 job is kept until the module “feed” is on again.').waitFor()
  await page.getByText('<b>The disk</b> is full').waitFor()
  const letter = (name) =>
    page.getByRole('region', { name: 'Dead letters' }).getByRole('listitem').filter({ hasText: name })
  expect(await letter('feed.fan-out').getByRole('button', { name: 'Retry' }).isDisabled()).toBe(true)
  await expectAccessible(page)

  flaky.error = undefined
  await letter('test.flaky').getByRole('button', { name: 'Retry' }).click()
  await letter('test.flaky').waitFor({ state: 'detached' })
  await expect.poll(() => flaky.runs).toEqual(['payload'])

  await page.setViewportSize(PHONE)
  await page.getByRole('button', { name: 'Language' }).click()
  await page.getByRole('menuitemradio', { name: '日本語' }).click()
  await page.getByText('プロセス間でファイルの保存先が異なります').waitFor()
  await expectNoSideScroll(page)
  await expectAccessible(page)
  await page.getByRole('button', { name: '破棄' }).click()
  await page
    .getByRole('dialog', { name: 'feed.fan-out を破棄しますか？' })
    .getByRole('button', { name: '破棄' })
    .click()
  await page.getByText('失敗したジョブはありません').waitFor()
})

test('an open page of a submission follows its retry from JE to the true verdict', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  const submission = await storeSubmission(server, ann, await importProblem(server))
  await giveUpJudgings(server, [submission])
  const browser = await openBrowser(skip, server.url)
  const [annPage, adminPage] = [await browser.newPage(), await browser.newPage()]
  await logIn(annPage, ann, `/submissions/${submission.id}`)
  await annPage.getByText('Judge error').first().waitFor()

  await logIn(adminPage, admin, '/admin/jobs')
  await adminPage.getByText('The file store is away').waitFor()
  await adminPage.getByRole('button', { name: 'Retry all' }).click()
  await adminPage.getByText('1 job will run again.').waitFor()
  await annPage.getByText('Accepted').first().waitFor()
})

test('the jobs page says when it cannot reach the server, and recovers by itself', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/ERR_FAILED/)
  const page = await browser.newPage()
  const cutOff = () => page.route('**/api/v1/admin/jobs', (route) => route.abort())
  await cutOff()
  await logIn(page, await server.signUp('root', 'admin'), '/admin/jobs')
  await page.getByText('This could not be loaded').waitFor()
  await page.unrouteAll()
  await page.getByText('No dead letters').waitFor()
  await cutOff()
  await page.getByText('These figures are out of date').waitFor()
  expect(await page.getByRole('heading', { name: 'Queues' }).isVisible()).toBe(true)
})
