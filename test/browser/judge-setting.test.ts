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
  await click('View problem', 'link')
  await page.locator('.cm-content').waitFor()
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight))
  expect((await page.getByRole('banner').boundingBox()).y).toBe(0)
  const problem = { test_count: 2, max_score: 100, samples: [{ input: '2\n', answer: '4\n' }] }
  expect((await ann.get('/problems/twice')).body).toMatchObject(problem)
})

test('saving keeps what someone else has changed meanwhile, and a rename breaks nothing that used the old name', async ({
  skip,
}) => {
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 409/, /status of 404.*twice\/setup/)
  const page = await browser.newPage()
  const ann = await server.signUp('ann', 'setter')
  const url = `/problems/${(await ann.post('/problems', { title: 'Twice' })).body.id}`
  const setup = async () => (await ann.get(`${url}/setup`)).body
  async function elsewhere(method, path, change) {
    expect((await ann[method](url + path, { revision: (await setup()).revision, ...change })).status).toBeLessThan(300)
  }
  const addTest = (name) => elsewhere('patch', '/tests', { put: [{ name, is_sample: false, input: '1', answer: '2' }] })
  const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).click()
  const saved = () => page.getByText('Not saved yet').waitFor({ state: 'detached' })
  await addTest('first')
  await logIn(page, ann, '/problems/twice/edit')

  await page.getByLabel('Slug').fill('double')
  await elsewhere('patch', '', { tags: ['maths'] })
  await click('Save')
  await page.getByText('Nothing was saved').waitFor()
  await click('Save')
  await page.waitForURL(`**${url}/edit`)
  await saved()
  expect((await setup()).details).toMatchObject({ slug: 'double', tags: ['maths'] })

  await click('Tests', 'tab')
  await click('Add a test')
  await addTest('theirs')
  await click('Save')
  await click('Save over theirs')
  await saved()
  expect((await setup()).tests.map(({ name }) => name)).toEqual(['first', 'theirs', '2'])

  const group = { points: 50, rule: 'all', requires: [] }
  const groups = [
    { ...group, name: 'a', tests: ['first'] },
    { ...group, name: 'b', tests: ['theirs', '2'], requires: ['a'] },
  ]
  await elsewhere('put', '/groups', { groups })
  await page.goto(`/app${url}/edit?tab=groups`)
  await page.getByLabel('Name', { exact: true }).first().fill('small')
  await click('Save')
  await saved()
  expect((await setup()).groups[1].requires).toEqual(['small'])
})
