import { readFile } from 'node:fs/promises'
import { expect } from 'vitest'
import { DAY_MS } from '../../src/platform/clock.ts'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { button, choose, expectErrorAt, rowOf, unfold } from '../harness/link-pages.ts'
import { BROWSER, follow, shorten } from '../harness/links.ts'
import { scanQr } from '../harness/qr.ts'
import { startTestServer, test } from '../harness/server.ts'

test('over plain HTTP, a link is made, copied, counted and deleted', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of (400|409|422)/)
  const ann = await server.signUp('ann')
  await shorten(await server.signUp('ben'), { custom_alias: 'taken' })
  const page = await browser.newPage({ timezoneId: 'Asia/Tokyo' })
  await logIn(page, ann, '/links')
  await page.getByText('No links yet').waitFor()

  const url = page.getByLabel('Destination URL')
  const submit = () => button(page, 'Shorten').click()
  await url.fill('ftp://example.org/')
  await submit()
  await expectErrorAt(page, 'Destination URL', 'Use an address that begins with')
  await url.fill('  example.org/a b  ')
  await page.getByText('https:// will be added').waitFor()
  await page.getByRole('button', { name: 'Alias and more' }).click()
  await page.keyboard.type('taken')
  await submit()
  await expectErrorAt(page, 'Alias', 'This alias is in use')

  await page.reload()
  await page.getByLabel('Alias').fill('sale')
  await unfold(page, 'Start and expiry')
  await page.getByLabel('Expires').selectOption('At a set time')
  await page.getByLabel('End time').fill('2020-01-01T09:00')
  await submit()
  await expectErrorAt(page, 'End time', 'Choose a time in the future')
  await expectAccessible(page)
  await page.getByLabel('End time').fill('2130-01-01T09:00')
  await submit()
  await rowOf(page, 'sale').getByText('0 clicks').waitFor()
  expect((await ann.get('/stats/sale')).body).toMatchObject({
    original_url: 'https://example.org/a%20b',
    expires_at: '2130-01-01T00:00:00.000Z',
  })

  await page.getByRole('button', { name: 'Copy', exact: true }).click()
  await page.getByRole('button', { name: 'Copied' }).waitFor()
  await url.press('ControlOrMeta+v')
  expect(await url.inputValue()).toBe(`${browser.origin}/sale`)
  await follow(server, 'sale')
  await rowOf(page, 'sale').getByText('1 click').waitFor()
  await expectAccessible(page)

  await choose(page, 'sale', 'QR code')
  await page.getByRole('img', { name: 'QR code of' }).evaluate((image) => image.decode())
  await expectAccessible(page)
  const downloading = page.waitForEvent('download')
  await page.getByRole('link', { name: 'Download as PNG' }).click()
  const file = await downloading
  expect(file.suggestedFilename()).toBe('sale.png')
  expect(await scanQr(await readFile(await file.path()))).toEqual({
    text: `${browser.origin}/sale`,
    size: [1024, 1024],
  })
  await page.keyboard.press('Escape')

  await choose(page, 'sale', 'Delete')
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
  await page.getByText('No links yet').waitFor()
  expect(await page.getByText('Your short link is ready').count()).toBe(0)
})

test('a link is edited, disabled and enabled, and what was not edited stays as it was', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann')
  const expires_at = '2130-01-01T00:00:30.000Z'
  await shorten(ann, { url: 'https://example.org/a%20b', custom_alias: 'sale', expires_at })
  const page = await browser.newPage({ timezoneId: 'Asia/Tokyo' })
  await logIn(page, ann, '/links')

  await choose(page, 'sale', 'Edit')
  const dialog = page.getByRole('dialog')
  expect(await dialog.getByLabel('End time').inputValue()).toBe('2130-01-01T09:00')
  await dialog.getByLabel('Title').fill('<b>Spring</b>')
  await unfold(dialog, 'Counting')
  await dialog.getByLabel('Forward the query string').check()
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Save' }).click()
  await rowOf(page, 'sale').getByText('<b>Spring</b>').waitFor()
  await dialog.waitFor({ state: 'detached' })
  await expect.poll(() => page.locator(':focus').getAttribute('aria-label')).toMatch(/^Actions for/)
  expect(await follow(server, 'sale?x=1')).toBe('https://example.org/a%20b?x=1')

  await choose(page, 'sale', 'Disable')
  await rowOf(page, 'sale').getByText('Disabled').waitFor()
  expect(await follow(server, 'sale')).toBe(410)
  await choose(page, 'sale', 'Enable')
  await rowOf(page, 'sale').getByText('Disabled').waitFor({ state: 'detached' })
  expect((await ann.get('/stats/sale')).body).toMatchObject({ status: 'active', expires_at })
})

test('on a phone in Japanese, links are found and followed, and a dead end explains itself', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 410/)
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'ended', expires_in_days: 1 })
  await shorten(ann, { custom_alias: 'W'.repeat(30), url: `https://example.org/${'long'.repeat(99)}` })
  await shorten(ann, { custom_alias: '勉強会場', url: `${server.url}/app/`, title: '会場への道順' })
  server.clock.advance(DAY_MS)
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE, userAgent: BROWSER['user-agent'] })
  await logIn(page, ann, '/links')
  await rowOf(page, 'ended').getByText('期限切れ').waitFor()
  await expectNoSideScroll(page)
  await expectAccessible(page)

  await choose(page, 'ended', '編集')
  await page.getByRole('dialog').getByLabel('タイトル').fill('終了した催し')
  await page.keyboard.press('Enter')
  await rowOf(page, 'ended').getByText('終了した催し').waitFor()

  await page.getByRole('searchbox').fill('道順')
  await rowOf(page, 'ended').waitFor({ state: 'detached' })
  await page.goto(await rowOf(page, '勉強会場').getByRole('link').first().getAttribute('href'))
  await page.getByRole('region', { name: '短縮リンク' }).getByText('1 クリック').waitFor()
  await expectNoSideScroll(page)

  await page.goto('/ended')
  await page.getByRole('heading', { name: 'このリンクは期限切れです' }).waitFor()
  expect(await page.evaluate(() => getComputedStyle(document.body).display)).toBe('grid')
})

test('alone, the module is the whole site, and guests shorten only where that is on', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  await server.signUp('root', 'admin')
  const closed = await (await openBrowser(skip, server.url)).newPage()
  await closed.goto('/', { waitUntil: 'networkidle' })
  await closed.getByRole('heading', { name: 'Short links' }).waitFor()
  expect(await closed.getByRole('textbox').count()).toBe(0)
  await closed.close()

  await server.restart({ TOKIBA_LINKS_ANONYMOUS: 'on' })
  const page = await (await openBrowser(skip, server.url)).newPage({ viewport: PHONE })
  await page.goto('/')
  await page.getByLabel('Destination URL').fill('example.org/guest')
  await page.keyboard.press('Enter')
  const made = page.getByRole('status').getByRole('link')
  await made.waitFor()
  await page.reload()
  expect(await follow(server, (await made.innerText()).split('/')[1])).toBe('https://example.org/guest')
  await expectNoSideScroll(page)
  await expectAccessible(page)

  await logIn(page, await server.signUp('ann'))
  await page.getByText('No links yet').waitFor()
  expect(new URL(page.url()).pathname).toBe('/app/links')
})

test('the tabs stay in place from page to page, and an empty field in error looks empty', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage({ viewport: PHONE })
  await logIn(page, await server.signUp('ann'), '/links')
  const url = page.getByLabel('Destination URL')
  const exampleColor = () => url.evaluate((input) => getComputedStyle(input, '::placeholder').color)
  const color = await exampleColor()
  await button(page, 'Shorten').click()
  await expectErrorAt(page, 'Destination URL', 'Fill this in')
  expect(await exampleColor()).toBe(color)

  const tabs = page.getByRole('navigation', { name: 'Short links' })
  const place = await tabs.boundingBox()
  for (const name of ['Statistics', 'Domains', 'Import and export']) {
    await tabs.getByRole('link', { name }).click()
    await page.getByRole('heading', { name, level: 1 }).waitFor()
    expect(await tabs.boundingBox()).toEqual(place)
  }
})
