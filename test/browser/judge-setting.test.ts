import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { startTestServer, test } from '../harness/server.ts'

test('a setter makes a problem in the browser, and a draft survives a reload', async ({ skip }) => {
  const server = await startTestServer()
  const page = await (await openBrowser(skip, server.url)).newPage()
  const ann = await server.signUp('ann', 'setter')
  const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click()
  async function save() {
    await click('Save')
    await page.getByText('Not saved yet').waitFor({ state: 'detached' })
  }
  await logIn(page, ann, '/problems')
  await click('New problem')
  await page.getByLabel('Title').fill('Twice')
  await click('Create')
  await click('Statement', 'tab')
  await page.getByLabel('Text', { exact: true }).fill('Print $2n$.')
  await page.reload()
  await page.getByRole('region', { name: 'Preview' }).locator('.katex').waitFor()
  await save()

  await click('Tests', 'tab')
  await click('Add a test')
  await page.getByLabel('Input').fill('2')
  await page.getByLabel('Answer').fill('4')
  await save()
  const files = ['7.in', '7.ans'].map((name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from('0\n') }))
  await page.locator('input[type=file]').setInputFiles(files)
  await page.getByRole('group', { name: 'Test 7' }).waitFor()
  await expectAccessible(page)

  await page.setViewportSize(PHONE)
  await click('Scoring', 'tab')
  await click('Add a group')
  await save()
  for (const tab of ['Details', 'Limits and checking', 'Solutions', 'Versions']) {
    await click(tab, 'tab')
    await expectNoSideScroll(page)
  }
  await page.getByText('Version 4: scoring changed').waitFor()
  const problem = { test_count: 2, max_score: 100, samples: [{ input: '2\n', answer: '4\n' }] }
  expect((await ann.get('/problems/twice')).body).toMatchObject(problem)
})
