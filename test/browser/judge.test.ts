import { expect } from 'vitest'
import {
  CLASSROOM_HOST,
  enterCredentials,
  expectAccessible,
  expectNoSideScroll,
  logIn,
  openBrowser,
  PHONE,
} from '../harness/browser.ts'
import { importProblem, RIGHT, submitAndWait, WRONG } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { openProblem, writePackage, zipFolder } from '../harness/packages.ts'
import { startTestServer, test } from '../harness/server.ts'
import { editorOf, verdictOf, writeCode } from '../harness/workspace.ts'

test('a guest starts a solution, logs in, and goes from a wrong answer to an accepted one', async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const ann = await server.signUp('ann')
  await importProblem(server, { 'statement/problem.en.md': 'Print $2n$, not $\\nonsense$ or `<b>n</b>`.' })
  const page = await browser.newPage()

  await page.goto('/app/problems')
  await page.getByRole('link', { name: 'Doubling' }).click()
  await page.locator('.math .katex').waitFor()
  expect(await page.getByRole('tabpanel', { name: 'Problem' }).innerText()).toContain('\\nonsense or <b>n</b>')
  expect(await page.getByRole('group', { name: 'Input 1' }).textContent()).toBe('2\n')
  await page.getByLabel('Programming language').selectOption('javascript')
  await writeCode(page, WRONG)
  await page.keyboard.press('Escape')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await enterCredentials(page, ann.username, ann.password)

  await page.reload()
  await editorOf(page).getByText(WRONG.trim()).waitFor()
  await editorOf(page).press('Control+Enter')
  await verdictOf(page, 'Wrong answer').waitFor()
  expect(await page.locator('mark').allTextContents()).toEqual(['4', '5'])
  await page.getByText('Sample 1: Line 1: expected "4", found "5"').waitFor()
  await page.getByText('Stopped at test 1 of 3').waitFor()
  await expectAccessible(page)

  await writeCode(page, RIGHT)
  await page.getByRole('button', { name: 'Submit', exact: true }).click()
  await verdictOf(page, 'Accepted').waitFor()
  await page.getByRole('img', { name: 'Solved' }).waitFor()
  await page.getByText('Accepted 1 of 2').waitFor()

  await page.getByRole('tab', { name: 'Submissions' }).click()
  await page
    .getByRole('row', { name: /Wrong answer/ })
    .getByRole('button', { name: 'Edit again' })
    .click()
  await page.getByRole('dialog').getByRole('button', { name: 'Replace' }).click()
  await editorOf(page).getByText(WRONG.trim()).waitFor()

  await page.getByRole('navigation').getByRole('link', { name: 'Submissions' }).click()
  await page.getByRole('heading', { name: 'Submissions' }).waitFor()
  await page.getByRole('link', { name: 'Accepted' }).click()
  await page.getByRole('heading', { name: 'Source code' }).waitFor()
  await editorOf(page).getByText('readFileSync').waitFor()
  await expectAccessible(page)
})

test('on a phone and in Japanese, an example solution of a sample problem is accepted', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url)
  const admin = await server.signUp('root', 'admin')
  await admin.post('/admin/demo')
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })

  await logIn(page, await server.signUp('ann'), '/problems')
  await page.getByRole('link', { name: '2 つの整数の和' }).waitFor()
  await expectNoSideScroll(page)
  await expectAccessible(page)
  await page.getByRole('link', { name: '2 つの整数の和' }).click()
  await page.getByRole('heading', { name: '入力', exact: true }).waitFor()
  await page.getByRole('button', { name: '解答例' }).click()
  await page.getByRole('menuitem', { name: /sum\.js/ }).click()
  await editorOf(page).getByText('console').waitFor()
  await page.getByRole('button', { name: '提出', exact: true }).click()
  await verdictOf(page, /^正解$/).waitFor()
  // What the sticky header half covers would count as too small to touch.
  await page.evaluate(() => scrollTo(0, 0))
  await expectNoSideScroll(page)
  await expectAccessible(page)

  await page.getByLabel('問題文の言語').selectOption('en')
  await page.getByRole('heading', { name: 'Sum of Two' }).waitFor()
  await page.getByRole('link', { name: '次の問題へ' }).click()
  await page.getByRole('heading', { name: '平均の速さ' }).waitFor()
})

test('a failed test is explained in Japanese, or in English if the page does not know the reason', async ({
  server,
  skip,
}) => {
  needs(skip, 'gcc')
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann')
  const { id } = await submitAndWait(ann, await importProblem(server), WRONG)
  const page = await browser.newPage({ locale: 'ja-JP' })

  await logIn(page, ann, `/submissions/${id}`)
  await page.getByText('入力例 1: 1 行目: 正しくは "4"、実際は "5"').waitFor()

  await page.route(`**/api/v1/submissions/${id}`, async (route) => {
    const json = await (await route.fetch()).json()
    json.tests[0].reason = { code: 'unheard_of' }
    await route.fulfill({ json })
  })
  await page.reload()
  await page.locator('span[lang=en]').getByText('Line 1: expected "4", found "5"').waitFor()

  // It was not written in this browser, which so has no draft of it.
  await page.getByRole('link', { name: 'Doubling' }).click()
  await page.getByRole('button', { name: 'このコードをエディターで開く' }).click()
  await editorOf(page).getByText(WRONG.trim()).waitFor()
})

test('with no working language, an admin still uploads and publishes, and is told what to do', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_SANDBOX: 'landlock', PATH: '' })
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422/)
  const page = await browser.newPage()
  await logIn(page, await server.signUp('root', 'admin'), '/problems')

  await page.getByRole('button', { name: 'Upload a problem' }).click()
  const dialog = page.getByRole('dialog')
  async function upload(changes) {
    await dialog.locator('input[type=file]').setInputFiles(await zipFolder(writePackage(changes), { top: 'doubling' }))
    await dialog.getByRole('button', { name: 'Upload', exact: true }).click()
  }
  await upload({ 'data/secret/2.ans': null })
  await dialog.getByText(/not valid: .*secret\/2\./).waitFor()
  await expectAccessible(page)
  await upload({})
  await dialog.getByRole('link', { name: 'Doubling' }).click()

  await page.getByText('No language works on this server yet').waitFor()
  expect((await server.guest.get('/problems/doubling')).status).toBe(404)
  await expectAccessible(page)
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export' }).click(),
  ])
  expect((await openProblem(await download.path())).slug).toBe('doubling')
  await page.getByRole('button', { name: 'Publish' }).click()
  await dialog.getByRole('button', { name: 'Publish' }).click()
  await page.getByRole('button', { name: 'Hide' }).waitFor()
  expect((await server.guest.get('/problems/doubling')).status).toBe(200)

  await page.getByRole('link', { name: 'Judge status' }).click()
  await page.getByText('apt-get install').first().waitFor()
})
