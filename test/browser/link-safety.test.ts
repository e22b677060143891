import { expect, test } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { useBlockList } from '../harness/link-safety.ts'
import { follow, shorten } from '../harness/links.ts'
import { startSafeBrowsing, THREAT } from '../harness/safe-browsing.ts'
import { startTestServer } from '../harness/server.ts'

const BAD = `https://www.bad.example/${'long'.repeat(40)}`
const press = (place, name) => place.getByRole('button', { name, exact: true }).click()

async function expectFit(page) {
  await expectNoSideScroll(page)
  await expectAccessible(page)
}

test('a visitor reports a link, an admin takes it down, and its owner learns why', async ({ skip }) => {
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url)
  const [ann, root] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await shorten(ann, { url: BAD, custom_alias: '12345' })
  const [admin, visitor] = [await browser.newPage(), await browser.newPage({ viewport: PHONE })]
  await logIn(admin, root, '/notifications')
  await admin.getByText('No notifications').waitFor()

  await visitor.goto('/12345+')
  await visitor.getByRole('link', { name: 'Report this link' }).click()
  await visitor.getByLabel('Phishing or fraud').check()
  await visitor.getByLabel('Details').fill('<b>It asks</b> for my password')
  await expectNoSideScroll(visitor)
  await press(visitor, 'Send the report')
  await visitor.getByText('Thank you for your report').waitFor()

  await admin.getByRole('link', { name: 'Notifications, 1 unread' }).waitFor()
  await admin.getByRole('link', { name: '/12345 was reported' }).click()
  await admin.getByText('<b>It asks</b> for my password').waitFor()
  await admin.getByRole('link', { name: 'Notifications', exact: true }).waitFor()
  await expectFit(admin)
  await press(admin, 'Take down')
  await admin.getByLabel('Reason').fill('It imitates a bank')
  await expectAccessible(admin)
  await press(admin.getByRole('dialog'), 'Take down')
  await admin.getByText('No open reports').waitFor()
  expect(await follow(server, '12345')).toBe(410)
  await press(admin, 'Account menu')
  await admin.getByRole('menuitem', { name: 'Administration' }).click()
  await admin.getByRole('link', { name: 'Audit log', exact: true }).click()
  await admin.getByRole('listitem').filter({ hasText: 'Took down a link' }).getByText('It imitates a bank').waitFor()
  await expectFit(admin)

  const owner = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(owner, ann)
  await owner.getByRole('link', { name: '通知（未読 1 件）' }).click()
  const notice = owner.getByRole('link', { name: '/12345 が停止されました' })
  await notice.waitFor()
  await expectFit(owner)
  await notice.click()
  await owner.getByText('管理者がこのリンクを停止しました: It imitates a bank').waitFor()
})

test('an admin blocks a host, re-scans and restores', async ({ skip }) => {
  const google = Object.assign(await startSafeBrowsing(), { cacheSeconds: 0 })
  const server = await startTestServer(google.env)
  await useBlockList(server, 'listed.example\nnot a host')
  const ann = await server.signUp('ann')
  await shorten(ann, { url: BAD, custom_alias: 'blocked' })
  await shorten(ann, { url: 'https://virus.example/', custom_alias: 'suspected' })
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, await server.signUp('root', 'admin'), '/links/safety')
  await page.getByText('No link is taken down').waitFor()
  await page.getByText('Entries in force: 1. Lines skipped: 1.').waitFor()
  const row = (key) =>
    page
      .getByRole('region', { name: 'Take-downs' })
      .getByRole('listitem')
      .filter({ hasText: `/${key}` })

  await page.getByLabel('Host', { exact: true }).fill(' https://bad.example/pasted ')
  await page.getByLabel('Reason').fill('Fraud')
  await press(page, 'Block')
  await press(page.getByRole('dialog', { name: 'Block bad.example?' }), 'Block')
  await row('blocked').getByText('An admin took this link down: Fraud').waitFor()
  google.list('virus.example/', [THREAT.MALWARE])
  await press(page, 'Re-scan now')
  await row('suspected').getByRole('link', { name: 'Advisory provided by Google' }).waitFor()
  await expectFit(page)
  await page.setViewportSize(PHONE)
  await expectNoSideScroll(page)

  await press(page, 'Unblock')
  await press(page.getByRole('dialog'), 'Unblock')
  await row('blocked').waitFor({ state: 'detached' })
  await press(row('suspected'), 'Restore')
  await press(page.getByRole('dialog'), 'Restore')
  await page.getByText('No link is taken down').waitFor()

  await page.getByRole('searchbox').fill(`${server.url}/blocked`)
  await press(row('blocked'), 'Take down all of this account')
  await page.getByRole('dialog').getByLabel('Reason').fill('Spam')
  await press(page.getByRole('dialog'), 'Take down all of this account')
  await row('blocked').getByRole('button', { name: 'Restore all of this account' }).waitFor()
  expect(await follow(server, 'suspected')).toBe(410)
})
