import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { startDnsServer } from '../harness/dns.ts'
import { addDomain, addVerifiedDomain, followOn, HOST } from '../harness/domains.ts'
import { shorten, TARGET } from '../harness/links.ts'
import { startTestServer, test } from '../harness/server.ts'

const press = (within, name) => within.getByRole('button', { name, exact: true }).click()
const confirm = (page, name) => press(page.getByRole('dialog'), name)

async function expectSound(page) {
  await expectNoSideScroll(page)
  await expectAccessible(page)
}

test('an owner adds, verifies, shares and removes a domain', async ({ skip }) => {
  const { zone, env } = await startDnsServer()
  const server = await startTestServer(env)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of (400|404|409|422)/)
  const page = await browser.newPage()
  const enter = async (label, text) => {
    await page.getByLabel(label).fill(text)
    await page.keyboard.press('Enter')
  }
  await logIn(page, ann, '/links/domains')
  await page.getByText('You have no domain yet').waitFor()
  await enter('Domain name', 'co.jp')
  await page.getByText('Nobody can own this name by itself').waitFor()
  await enter('Domain name', `https://${HOST}/`)
  const card = page.getByRole('region', { name: HOST })
  await press(card, 'Check the record')
  await card.getByText('The TXT record was not found').waitFor()
  await expectSound(page)

  const [name, value] = await card.locator('code').allTextContents()
  zone[name] = [value]
  await press(card, 'Check the record')
  await card.getByText('Verified', { exact: true }).waitFor()
  await card.getByText(`${HOST} must point to this server’s public address`).waitFor()
  await enter('The bare domain leads to', `${HOST}/sale`)
  await card.locator('input[data-path=root_url][aria-invalid=true]').waitFor()
  await enter('The bare domain leads to', 'example.org/home')
  await page.getByText('Saved', { exact: true }).waitFor()
  await expect.poll(() => followOn(server, HOST, '')).toBe('https://example.org/home')

  await enter('Username', 'nobody')
  await card.locator('input[data-path=username][aria-invalid=true]').waitFor()
  await enter('Username', 'ben')
  await card.getByText('@ben').waitFor()
  await expectSound(page)
  await shorten(ben, { domain: HOST, custom_alias: 'sale' })

  const bens = await browser.newPage()
  await logIn(bens, ben, '/links/domains')
  await bens.getByText('ann shares this domain with you').waitFor()
  await press(bens, 'Leave')
  await confirm(bens, 'Leave')
  await bens.getByText('You have no domain yet').waitFor()
  expect(await followOn(server, HOST, 'sale')).toBe(TARGET)

  await press(card, 'Remove')
  await confirm(page, 'Remove')
  await confirm(page, 'Delete its links too')
  await page.getByText('You have no domain yet').waitFor()
  await expect.poll(() => followOn(server, HOST, 'sale')).toBe(404)
})

test('an admin verifies a domain and sets a limit, which its holder then meets', async ({ server, skip }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await addDomain(ann)
  await addDomain(admin, `${'long-name'.repeat(6)}.例え.jp`)
  const browser = await openBrowser(skip, server.url)
  const page = await browser.newPage()
  await logIn(page, admin, '/links/domains')
  const row = page.getByRole('listitem').filter({ hasText: '@ann' })
  await press(row, 'Verify')
  await confirm(page, 'Verify')
  await row.getByText('Verified', { exact: true }).waitFor()
  await expectSound(page)

  await page.getByRole('link', { name: 'Plans' }).click()
  await page.getByText('Everyone is on the free plan').waitFor()
  await page.getByLabel('Find an account').fill('ann')
  await press(page, 'Change the plan of ann')
  await page.getByLabel('Override').fill('1')
  await expectSound(page)
  await confirm(page, 'Save')
  await page.getByText('Override · 1 link an hour').waitFor()

  const anns = await browser.newPage()
  await logIn(anns, ann, '/links')
  await anns.getByText('1 of 1 links left this hour').waitFor()
  await anns.getByLabel('Destination URL').fill(TARGET)
  await press(anns, 'Shorten')
  await anns.getByText(/0 of 1 links left this hour\. More from/).waitFor()

  await page.goto('/app/admin/audit')
  for (const deed of ['Verified a domain', 'Set an account’s plan'])
    await page.getByRole('list').getByText(deed).waitFor()
  await page.goto('/app/links/plans')
  await page.setViewportSize(PHONE)
  await press(page, 'Language')
  await page.getByRole('menuitemradio', { name: '日本語' }).click()
  await page.getByLabel('アカウントを検索').waitFor()
  await expectSound(page)
  await page.goto('/app/links/domains')
  await page.getByText('@ann').waitFor()
  await expectSound(page)
})

test('a visitor of a custom domain gets its small pages, and never the app', async ({ server, skip }) => {
  const admin = await server.signUp('root', 'admin')
  await addVerifiedDomain(admin, admin)
  await shorten(admin, { domain: HOST, custom_alias: 'sale' })
  const browser = await openBrowser(skip, server.url, { host: HOST })
  browser.allow(/status of 404/)
  const page = await browser.newPage({ viewport: PHONE })
  await page.goto('/app/login')
  await page.getByRole('heading', { name: 'This link does not exist' }).waitFor()
  await page.goto('/sale+')
  await page.getByText(TARGET).waitFor()
  await page.getByRole('link', { name: 'Report this link' }).click()
  await page.getByRole('radio').first().waitFor()
})
