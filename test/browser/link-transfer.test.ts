import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { importLinks, linksByKey } from '../harness/imports.ts'
import { follow, TARGET } from '../harness/links.ts'
import { test } from '../harness/server.ts'

const FILE = `Short link;Destination URL;Notiz;Created at;Clicks
bit.ly/spring;${TARGET};🎉 <b>Spring</b> sale;01/02/2024 09:00;1.200
go.example.com/docs;https://example.org/${'long-path/'.repeat(12)};Manual;25/02/2024 09:00;7
bit.ly/broken;not a url;;;`

async function send(page, content) {
  const file = { name: 'old links.csv', mimeType: 'text/csv', buffer: Buffer.from(content) }
  await page.locator('input[type=file]').setInputFiles(file)
  await page.locator('form button[type=submit]').click()
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()])
  return readFileSync(await download.path(), 'utf8')
}

test('a file is previewed, corrected, imported, exported and undone', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of 422/)
  const ann = await server.signUp('ann')
  const page = await browser.newPage()
  await logIn(page, ann, '/links/transfer')
  await page.getByText('No imports yet').waitFor()
  await send(page, '\n')
  await page.getByText('This file is empty.').waitFor()
  await expectAccessible(page)

  await send(page, FILE)
  await page.getByText('Choose what to do with each unknown domain.').waitFor()
  expect(await page.getByRole('button', { name: 'Import', exact: true }).isDisabled()).toBe(true)
  await page.getByLabel('bit.ly').selectOption('Move to this site’s domain')
  await page.getByLabel('go.example.com').selectOption('Add it to my domains')
  await page.getByText('This can be read in more than one way').first().waitFor()
  await page.getByLabel('Notiz').selectOption('Title')
  await page.getByLabel('Order of dates').selectOption('Day, month, year')
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo')
  await page.reload()
  await page.getByText('🎉 <b>Spring</b> sale · Feb 1, 2024').waitFor()
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Import 2 links' }).click()
  await page.getByRole('term').filter({ hasText: 'Imported as written' }).waitFor()
  await page.getByRole('heading', { name: 'Finished' }).waitFor()
  expect((await linksByKey(ann)).spring).toMatchObject({ created_at: '2024-02-01T00:00:00.000Z', click_count: 1200 })
  await page.getByLabel('Show').selectOption('Skipped')
  await page.getByText('Row 2').waitFor({ state: 'detached' })
  await page.getByText('Destination URL: Enter a web address').waitFor()
  await expectAccessible(page)
  expect(await downloaded(page, 'Download the report')).toContain('4,skipped,bit.ly/broken')

  await page.getByRole('link', { name: 'Import and export' }).click()
  expect(await downloaded(page, 'Download CSV')).toContain('https://go.example.com/docs')
  await page.getByRole('link', { name: 'old links.csv' }).click()
  await page.getByRole('button', { name: 'Undo the import' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Undo the import' }).click()
  await page.getByRole('heading', { name: 'Undone' }).waitFor()
  expect(await follow(server, 'spring')).toBe(404)
})

test('on a phone in Japanese, a refused domain is corrected and the progress is shown', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422/)
  const ann = await server.signUp('ann')
  await importLinks(server, ann, `key,url\nspring,${TARGET}`)
  await server.stopJobs()
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(page, ann, '/links/transfer')
  await send(page, FILE.replaceAll('bit.ly', '192.0.2.1'))
  await page.getByLabel('192.0.2.1').selectOption('自分のドメインに追加する')
  await page.getByText('独自ドメインにできない名前です').first().waitFor()
  await page.getByLabel('192.0.2.1').selectOption('このサイトのドメインに移す')
  await page.getByLabel('go.example.com').selectOption('このサイトのドメインに移す')
  await page.getByText('30 日間は取り消せます').waitFor()
  await expectNoSideScroll(page)
  await page.getByRole('button', { name: '1 件をインポート' }).click()
  await page.getByRole('progressbar', { name: 'インポート中' }).waitFor({ state: 'attached' })
  await expectAccessible(page)
  await expectNoSideScroll(page)
})
