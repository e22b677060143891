import { expect, vi } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { follow, publish, rowsOf } from '../harness/feed.ts'
import { approveFollowers, block, namesIn, picture, signUpAll } from '../harness/feed-people.ts'
import { test } from '../harness/server.ts'

// Each test runs axe on several pages, which takes minutes on a busy machine.
vi.setConfig({ testTimeout: 400_000 })

const button = (page, name) => page.getByRole('button', { name, exact: true })
const link = (page, name) => page.getByRole('link', { name, exact: true })

async function choose(page, username, item) {
  await button(page, `More about @${username}`).click()
  await page.getByRole('menuitem', { name: item, exact: true }).click()
}

const confirm = (page, name) => button(page.getByRole('dialog').or(page.getByRole('alertdialog')), name).click()

test('a newcomer fills in a profile, follows a suggestion and answers requests', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of 422/)
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  await publish(ben, 'Hello')
  const page = await browser.newPage()
  await logIn(page, ann, '/feed/people/ann')
  await link(page, 'Edit profile').click()
  const upload = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer })
  await upload(Buffer.from('no picture'))
  await page.getByRole('alert').getByText(/JPEG/).waitFor()
  await page.getByLabel('Display name').fill('Ann Lee')
  await upload(await picture())
  await button(page, 'Remove the picture').waitFor()
  await button(page, 'Account menu').locator('img').waitFor()
  await page.getByLabel('Bio').fill('x'.repeat(301))
  await button(page, 'Save').click()
  await page.locator('textarea[aria-invalid=true]').waitFor()
  await page.getByLabel('Bio').fill('<b>Graphs</b> at https://example.com/ann')
  await page.getByRole('switch', { name: 'Approve new followers' }).check()
  await expectAccessible(page)
  await button(page, 'Save').click()
  await page.getByRole('heading', { name: 'Ann Lee', exact: true }).waitFor()
  await page.getByText('<b>Graphs</b> at').waitFor()
  await expect.poll(() => page.locator('main img').evaluate((image) => image.naturalWidth)).toBe(400)

  for (const person of [ben, cat]) await follow(person, ann)
  await page.goto('/app/notifications')
  await page.getByText('ben (@ben) asked to follow you.').click()
  await button(page, 'Approve @ben').click()
  await page.getByText('Approved', { exact: true }).waitFor()
  await expectAccessible(page)
  await button(page, 'Reject @cat').click()
  await page.getByText('Not approved').waitFor()

  await link(page, 'People').click()
  await button(page.getByRole('region', { name: 'Suggested for you' }), 'Follow back @ben').click()
  await expect.poll(() => button(page, 'Unfollow @ben').count()).toBe(2)
  await expectAccessible(page)

  await link(page, 'Profile').click()
  await link(page, 'Followers 1').click()
  await choose(page, 'ben', 'Remove from followers')
  await confirm(page, 'Remove')
  await link(page, 'Followers 0').waitFor()
  await page.getByText('No followers yet').waitFor()
  expect(await namesIn(ann, '/users/me/follow-requests')).toEqual([])
})

test('after a mute, an unfollow or a block, no timeline shows what is hidden, in any tab', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [ann, ...others] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan', 'eve')
  for (const person of others) {
    await follow(ann, person)
    await publish(person, `Note by ${person.username}`, 'followers')
  }
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  const tab = await page.context().newPage()
  await tab.goto('/app/feed')

  const deeds = {
    ben: () => choose(page, 'ben', 'Mute @ben').then(() => page.getByText('Muted @ben').waitFor()),
    cat: () =>
      button(page, 'Unfollow @cat')
        .click()
        .then(() => button(page, 'Follow @cat').waitFor()),
    async dan() {
      await choose(page, 'dan', 'Block @dan')
      await confirm(page, 'Block')
      await page.getByText('You have blocked @dan').waitFor()
      await expectAccessible(page)
    },
  }
  for (const [name, deed] of Object.entries(deeds)) {
    const note = `Note by ${name}`
    await tab.getByText(note).waitFor()
    await page.locator('article', { hasText: note }).getByRole('link', { name }).first().click()
    await deed()
    await page.goBack()
    // A stale copy would show this post and the hidden one together.
    await page.getByText('Note by eve').waitFor()
    expect(await page.getByText(note).count()).toBe(0)
    await tab.getByText(note).waitFor({ state: 'detached' })
  }

  await link(page, 'Profile').click()
  await choose(page, 'ann', 'Blocked people')
  await button(page, 'Unblock @dan').click()
  await button(page, 'Block @dan').waitFor()
  await link(page, 'Muted').click()
  await button(page, 'Unmute @ben').click()
  await button(page, 'Mute @ben').waitFor()
  await link(page, 'Timeline').click()
  await page.getByText('Note by ben').waitFor()
})

test('on a phone, in Japanese: a request, a block by the other person and a report', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const [ann, ben] = await signUpAll(server, 'ann', 'b'.repeat(32))
  await ben.patch('/users/me/profile', { bio: 'w'.repeat(300) })
  await Promise.all([approveFollowers(ann), approveFollowers(ben)])
  await follow(ben, ann)
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(page, ann, '/feed/profile/requests')
  const name = page.getByRole('link', { name: ben.username })
  await name.waitFor()
  await expectNoSideScroll(page)
  await name.click()
  await button(page, `リクエストする：@${ben.username}`).click()
  await page.getByText('リクエスト済み').waitFor()
  await expectNoSideScroll(page)
  await expectAccessible(page)

  await block(ben, ann)
  await page.reload()
  await page.getByText('さんにブロックされています').waitFor()
  await button(page, `@${ben.username} さんのメニュー`).click()
  await expectNoSideScroll(page)
  await page.getByRole('menuitem', { name: '通報' }).click()
  await page.getByRole('dialog').getByRole('radio').first().check()
  await page.getByRole('dialog').locator('[type=submit]').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(await rowsOf(server, 'reports')).toMatchObject([{ kind: 'feed.person', subject: ben.id }])
})
