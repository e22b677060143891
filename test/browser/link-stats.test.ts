import { readFile } from 'node:fs/promises'
import { expect } from 'vitest'
import { AGENTS } from '../harness/agents.ts'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { recordClicks } from '../harness/clicks.ts'
import { follow, shorten } from '../harness/links.ts'
import { startTestServer, test } from '../harness/server.ts'
import { BEHIND_PROXY, TWITTERBOT } from '../harness/visits.ts'

const VARIANTS = [
  { url: 'https://a.example/', weight: 70 },
  { url: 'https://b.example/', weight: 30 },
]

const card = (page, name) => page.getByRole('region', { name, exact: true })
const expectRows = (page, name, rows) =>
  expect
    .poll(async () => (await card(page, name).getByRole('row').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ')))
    .toEqual(rows)

async function download(page, item) {
  await page.getByRole('button', { name: 'Download CSV' }).click()
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: item }).first().click(),
  ])
  return (await readFile(await file.path(), 'utf8')).trim().split('\r\n')
}

test("statistics are read overall, by tag and by link, in the reader's zone, and downloaded", async ({ skip }) => {
  const server = await startTestServer(BEHIND_PROXY)
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of 422/)
  const ann = await server.signUp('ann')
  const { variants } = await shorten(ann, {
    custom_alias: 'sale',
    title: '<b>Sale</b>',
    tags: ['2025'],
    variants: VARIANTS,
  })
  await shorten(ann, { custom_alias: 'other' })
  const headers = { 'user-agent': AGENTS.iphone, 'x-country': 'JP', referer: 'https://news.example/' }
  await recordClicks(server, 'sale', [
    { at: '2025-04-01T18:29Z', variant: variants[1].id },
    { at: '2025-04-01T18:30Z', times: 3, address: '127.0.0.1', headers, variant: variants[0].id },
    { at: '2025-04-01T18:30Z', headers: TWITTERBOT },
  ])
  await recordClicks(server, 'other', [{ at: '2025-04-02T12:00Z' }])
  const host = new URL(browser.origin).host
  const page = await browser.newPage({ timezoneId: 'Asia/Kolkata' })
  await logIn(page, ann, '/links')
  await page.getByRole('link', { name: 'Statistics', exact: true }).click()
  await page.getByText('No clicks in this period').waitFor()

  await page.getByLabel('Period').selectOption('Choose dates')
  await page.getByLabel('Last day').fill('2025-04-03')
  await page.getByText('This is after the last day.').waitFor()
  await page.getByLabel('First day').fill('2025-04-01')
  await expectRows(page, 'Top links', [`${host}/sale <b>Sale</b> 4 80%`, `${host}/other 1 20%`])
  await page.getByRole('combobox', { name: 'Tag' }).click()
  await page.getByRole('option', { name: '2025' }).click()
  await expectRows(page, 'Top links', [`${host}/sale <b>Sale</b> 4 100%`])
  await page.reload()
  await expectRows(page, 'Top links', [`${host}/sale <b>Sale</b> 4 100%`])
  await card(page, 'Clicks over time').getByRole('application').waitFor()
  await expectAccessible(page)

  await page.getByRole('link', { name: `${host}/sale` }).click()
  await expectRows(page, 'A/B targets', ['a.example/ (set to 70%) 3 75%', 'b.example/ (set to 30%) 1 25%'])
  await expectRows(page, 'Countries', ['Japan 3 75%', 'Unknown 1 25%'])
  await expectRows(page, 'Devices', ['Phone 3 75%', 'Desktop 1 25%'])
  await expectRows(page, 'Systems', ['iOS 3 75%', 'Linux 1 25%'])
  await expectRows(page, 'Browsers', ['Safari 3 75%', 'Firefox 1 25%'])
  await expectRows(page, 'Referrers', ['news.example 3 75%', 'Direct 1 25%'])
  await expectRows(page, 'Bots', ['Twitterbot 1 100%'])
  const bar = await page
    .getByRole('rowheader', { name: 'Japan' })
    .evaluate((cell) => getComputedStyle(cell).backgroundImage)
  expect(bar).toContain('linear-gradient')

  await card(page, 'Clicks over time').getByRole('application').focus()
  await page.keyboard.press('ArrowRight')
  await card(page, 'Clicks over time').getByText('Wed, Apr 2, 2025').first().waitFor()
  await card(page, 'Clicks over time').getByText('Table').click()
  await expectRows(page, 'Table', [
    'Day Clicks Visitors Bots',
    'Thu, Apr 3, 2025 0 0 0',
    'Wed, Apr 2, 2025 3 1 1',
    'Tue, Apr 1, 2025 1 1 0',
  ])
  await expectAccessible(page)
  await page.getByLabel('Interval').selectOption('Month')
  await expectRows(page, 'Table', ['Month Clicks Visitors Bots', 'April 2025 4 2 1'])
  expect(await download(page, 'Clicks over time')).toEqual(['month,clicks,visitors,bots', '2025-04,4,2,1'])

  await page.getByLabel('Interval').selectOption('Hour')
  await page.getByLabel('Period').selectOption('Last 90 days')
  await page.getByText('Choose a shorter period or a longer interval.').waitFor()
  await page.getByLabel('Period').selectOption('Last 24 hours')
  await page.getByText('No clicks in this period').waitFor()
  await follow(server, 'sale')
  await expectRows(page, 'Browsers', ['Firefox 1 100%'])
  expect(await download(page, /^Every click of/)).toHaveLength(2)
})

test('on a phone, in Japanese, the page says that no source of countries is set', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 404/)
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: '勉強会場', variants: VARIANTS })
  const hosts = Array.from({ length: 8 }, (_, n) => `${'long'.repeat(15)}${n}.example`)
  await recordClicks(
    server,
    '勉強会場',
    hosts.map((host) => ({ headers: { referer: `https://${host}/` } })),
  )
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(page, ann, `/links/stats/${encodeURIComponent('勉強会場')}`)
  await card(page, '国・地域').getByText('国を判定する設定がありません').waitFor()
  await page.getByRole('button', { name: '8 件すべてを表示' }).click()
  await expectRows(
    page,
    '参照元',
    hosts.map((host) => `${host} 1 13%`),
  )
  await page.getByRole('application').waitFor()
  await expectNoSideScroll(page)
  await expectAccessible(page)
  await page.goto('/app/links/stats/missing')
  await page.getByRole('heading', { name: /見つかりません/ }).waitFor()
})
