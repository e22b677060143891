import { expect } from 'vitest'
import { expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { button, rowOf } from '../harness/link-pages.ts'
import { takeDownPath } from '../harness/link-safety.ts'
import { addLinks, keysListed, shorten } from '../harness/links.ts'
import { test } from '../harness/server.ts'

const rows = (page) => page.getByRole('region', { name: 'Your links' }).getByRole('listitem')
const expectRows = (page, count) => expect.poll(() => rows(page).count(), { timeout: 30_000 }).toBe(count)

test('pasted lines become links, and those that fail stay to be corrected', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann', 'admin')
  const page = await browser.newPage()
  await logIn(page, ann, '/links')
  await button(page, 'Shorten many').click()
  const dialog = page.getByRole('dialog')
  const lines = dialog.getByLabel('Destination URLs')
  const moreThanOneRequest = Array.from({ length: 100 }, (_, index) => `example.org/${index}`)
  await lines.fill(['example.org/a\tsale\tSpring, 50%', '', ...moreThanOneRequest, 'example.org/b\tsale'].join('\n'))
  await dialog.getByPlaceholder('Type, then press Enter').fill('batch')
  await lines.click()
  await button(dialog, 'Shorten all').click()
  await dialog.getByText('101 of 102 shortened').waitFor()
  await dialog.getByText('This alias is in use').waitFor()
  expect(await lines.inputValue()).toBe('example.org/b\tsale')

  await lines.fill('example.org/b\tother')
  await button(dialog, 'Shorten all').click()
  await dialog.getByText('102 of 102 shortened').waitFor()
  expect(await keysListed(ann, { tag: 'batch' })).toHaveLength(102)
  expect((await ann.get('/links/sale')).body).toMatchObject({
    original_url: 'https://example.org/a',
    title: 'Spring, 50%',
  })
})

test('links are filtered and changed together, and their tags are renamed and deleted', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann')
  for (const custom_alias of ['first', 'second']) await shorten(ann, { custom_alias, tags: ['1e3'] })
  await addLinks(server, ann, Array(20).fill({}))
  const page = await browser.newPage()
  await logIn(page, ann, '/links')
  await button(page, 'Load more').click()
  await expectRows(page, 22)

  await rowOf(page, 'first').getByRole('link', { name: '1e3' }).click()
  await expectRows(page, 2)
  await page.reload()
  await page.getByLabel('Select all shown').check()
  await button(page, 'Tags and expiry').click()
  const dialog = page.getByRole('dialog')
  await dialog.getByPlaceholder('Type, then press Enter').pressSequentially('kept,')
  await dialog.getByLabel('Expires').selectOption('In 7 days')
  await expectAccessible(page)
  await button(dialog, 'Save').click()
  await rowOf(page, 'second').getByText('Valid until').waitFor()
  await dialog.waitFor({ state: 'detached' })
  expect(await keysListed(ann, { tag: 'kept' })).toEqual(['second', 'first'])

  const admin = await server.signUp('root', 'admin')
  expect((await admin.put(takeDownPath('second'), { reason: 'Spam' })).status).toBeLessThan(300)
  await page.getByLabel('Select all shown').check()
  await button(page, 'Disable').click()
  await page.getByText('1 link was left as it was. This link was taken down').waitFor()
  await page.getByLabel('1 link selected').waitFor()
  await expectAccessible(page)
  await page.getByLabel('Filter by status').selectOption('Disabled')
  await expectRows(page, 1)

  await button(page, 'Manage tags').click()
  await button(dialog, 'Rename “1e3”').click()
  await dialog.getByRole('textbox').fill('春')
  await page.keyboard.press('Enter')
  await button(dialog, 'Delete the tag “kept”').click()
  await button(page, 'Delete').click()
  await button(page, 'Rename “kept”').waitFor({ state: 'detached' })
  await expectAccessible(page)
  await button(page.getByRole('dialog', { name: 'Manage tags' }), 'Close').click()
  expect(await page.getByLabel('Filter by tag').inputValue()).toBe('春')
  expect((await ann.get('/links/first')).body.tags).toEqual(['春'])

  await page.getByLabel('Select all shown').check()
  await button(page, 'Delete').click()
  await button(page.getByRole('dialog', { name: 'Delete 1 link?' }), 'Delete').click()
  await page.getByText('No link matches').waitFor()
  expect(await keysListed(ann)).toHaveLength(21)
})
