import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { importProblem } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { startTestServer, test } from '../harness/server.ts'

test('with no worker, pages say that submissions wait, and move on by themselves when one comes', async ({ skip }) => {
  needs(skip, 'gcc')
  const server = await startTestServer({ TOKIBA_QUEUES: 'all,-judge' })
  const browser = await openBrowser(skip, server.url)
  // What the pages ask for while the server restarts.
  browser.allow(/net::ERR_(CONNECTION|EMPTY|INCOMPLETE|SOCKET)/, /status of 503/)
  const admin = await server.signUp('root', 'admin')
  await importProblem(server)

  const page = await browser.newPage()
  await logIn(page, admin, '/problems/doubling')
  await page.getByLabel('Programming language').selectOption('javascript')
  await page.getByRole('note').getByText('No judge is running for JavaScript').waitFor()
  await page.getByRole('button', { name: 'Submit', exact: true }).click()
  await page.getByRole('status').getByText('Waiting for a judge').waitFor()
  await page.getByText('This submission is saved').waitFor()
  await expectAccessible(page)

  const phone = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(phone, admin, '/submissions')
  await phone.getByRole('link', { name: 'ジャッジの起動待ち' }).waitFor()
  await expectNoSideScroll(phone)
  await phone.goto('/app/admin/judge')
  await phone.getByText('ジャッジするワーカーが動いていません').waitFor()

  await server.restart({ TOKIBA_QUEUES: 'all', TOKIBA_PORT: new URL(server.url).port })
  await page.getByRole('status').getByText('Wrong answer').waitFor()
  await page.getByRole('note').waitFor({ state: 'detached' })
  await phone.getByText(`プロセス ${process.pid}`).waitFor()
  expect(await phone.getByRole('main').innerText()).toMatch(/同時に \d+ 件.*JavaScript/s)
  await expectNoSideScroll(phone)
  await expectAccessible(phone)
})

test('the status page of a portable server says how to get more, and lists the problems that do not fit', async ({
  skip,
}) => {
  const server = await startTestServer({ TOKIBA_SANDBOX: 'portable', TOKIBA_JUDGE_MEMORY_MB: '64' })
  const browser = await openBrowser(skip, server.url)
  const admin = await server.signUp('root', 'admin')
  await importProblem(server)

  const page = await browser.newPage()
  await logIn(page, admin, '/admin/judge')
  await page.getByRole('note').getByText('apt-get install').waitFor()
  await page.getByText(/A run may need .* and the judge has 64/).waitFor()
  await expectAccessible(page)
  await page.getByRole('link', { name: 'Doubling' }).click()
  await page.getByRole('note').getByText('timings are for practice').waitFor()
  await page.getByRole('note').getByText('This server cannot judge this problem').first().waitFor()
  expect(await page.getByLabel('Programming language').inputValue()).toBe('javascript')
  await expectAccessible(page)

  const phone = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(phone, admin, '/admin/judge')
  await phone.getByText('設定で無効になっています').waitFor()
  await phone.getByRole('link', { name: 'Doubling' }).waitFor()
  await expectNoSideScroll(phone)
})
