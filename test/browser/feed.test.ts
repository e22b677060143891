import { expect, vi } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { follow, publish, readTexts } from '../harness/feed.ts'
import { startTestServer, test } from '../harness/server.ts'

// Each test runs axe on several pages, which takes minutes on a busy machine.
vi.setConfig({ testTimeout: 400_000 })

const MINUTE_MS = 60_000
const END = 'You have reached the end of your timeline.'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const link = (page, name) => page.getByRole('link', { name, exact: true })
const shownTexts = (page) => page.locator('article p').allTextContents()
const rowOf = (page, text) => page.getByRole('article').filter({ has: page.getByText(text, { exact: true }) })

async function choose(page, text, item) {
  await button(rowOf(page, text), 'Post menu').click()
  await page.getByRole('menuitem', { name: item }).click()
}

async function scrollToEnd(page) {
  const hasEnded = async () => {
    await page.evaluate(() => scrollBy(0, 10_000))
    return page.getByText(END).isVisible()
  }
  await expect.poll(hasEnded, { timeout: MINUTE_MS }).toBe(true)
}

/** Ann follows Ben, who has written more than two pages. */
async function longTimeline(server) {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ann, ben)
  const posts = []
  for (let index = 0; index < 45; index++) posts.push(await publish(ben, `Note ${index}`))
  await server.drain()
  return { ann, ben, posts }
}

test('alone, the feed opens on the timeline, where a newcomer gets labelled recommendations', async ({ skip }) => {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed' })
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben', 'admin')]
  const post = await publish(ben, 'Worth a look')
  await (await server.signUp('cat')).put(`/posts/${post.id}/like`)
  await server.drain()
  const page = await browser.newPage()
  await page.goto('/')
  await page.getByRole('heading', { name: 'Learn in good company' }).waitFor()
  await expectAccessible(page)

  await logIn(page, ann)
  await page.waitForURL(/\/app\/feed$/)
  await page.getByRole('button', { name: /^Recommended/ }).click()
  await page.getByRole('dialog').getByText('It is a recommendation').waitFor()
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await choose(page, 'Worth a look', 'Not interested')
  await page.locator('button:focus', { hasText: 'Undo' }).waitFor()
  expect([await shownTexts(page), await readTexts(ann, '/feed', { order: 'ranked' })]).toEqual([[], []])
  await page.keyboard.press('Enter')
  await rowOf(page, 'Worth a look').waitFor()
  expect(await readTexts(ann, '/feed', { order: 'ranked' })).toEqual(['Worth a look'])
  await expectAccessible(page)

  await page.getByRole('tab', { name: 'Latest' }).click()
  await page.getByText('Your timeline is empty').waitFor()
  await page.reload()
  await page.getByText('Your timeline is empty').waitFor()
  await button(page, 'Follow @ben').click()
  await button(page, 'Update your timeline').click()
  await choose(page, 'Worth a look', 'Why is this here?')
  await page.getByText('You follow @ben.').waitFor()
})

test('the timeline keeps its place on Back, and new posts wait behind a hint', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const { ann, ben } = await longTimeline(server)
  const page = await browser.newPage()
  await page.clock.install()
  await logIn(page, ann, '/feed')
  await scrollToEnd(page)
  const before = await shownTexts(page)
  expect([before.length, new Set(before).size]).toEqual([45, 45])

  const row = rowOf(page, before[30])
  await row.evaluate((element) => element.scrollIntoView({ block: 'center' }))
  const { y } = await row.boundingBox()
  await row.locator('p').click()
  await page.getByText('No comments yet').waitFor()
  await button(page, 'Like, 0 likes').click()
  await publish(ben, 'Just in')
  await page.goBack()
  await page.getByText(END).waitFor()
  await button(row, 'Like, 1 like').waitFor()
  await expect.poll(async () => Math.abs((await row.boundingBox()).y - y)).toBeLessThan(2)

  await page.clock.fastForward(MINUTE_MS)
  await button(page, '1 new post').waitFor()
  expect(await shownTexts(page)).toEqual(before)
  await button(page, '1 new post').click()
  await page.getByText('Just in').waitFor()
  expect(await page.evaluate(() => scrollY)).toBe(0)
  expect(await button(page, '1 new post').count()).toBe(0)

  await publish(ben, 'Later still')
  await link(page, 'People').click()
  await page.getByRole('searchbox').waitFor()
  await link(page, 'Timeline').click()
  await page.getByText('Later still').waitFor()
})

test('after its cursor expires, the timeline carries on without a repeat or a deleted post', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of (401|410)/)
  const { ann, ben, posts } = await longTimeline(server)
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  await page.getByRole('article').first().waitFor()
  const before = await shownTexts(page)
  const deleted = posts.find(({ text }) => !before.includes(text))
  await ben.delete(`/posts/${deleted.id}`)

  server.clock.advance(31 * MINUTE_MS)
  await Promise.all([page.waitForResponse((answer) => answer.status() === 410), scrollToEnd(page)])
  const after = await shownTexts(page)
  expect(after.slice(0, before.length)).toEqual(before)
  expect(after.toSorted()).toEqual(posts.flatMap((post) => (post === deleted ? [] : post.text)).toSorted())
})

test('the timeline says when it is degraded, and when a page could not be loaded', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/ERR_FAILED/)
  const { ann, ben } = await longTimeline(server)
  await server.stopJobs()
  await publish(ben, 'Not delivered yet')
  server.clock.advance(5 * MINUTE_MS)
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  await page.getByText('Some posts may be missing or out of their usual order.').waitFor()
  await page.getByText('Not delivered yet').waitFor()
  await expectAccessible(page)

  await page.route(/cursor=/, (route) => route.abort())
  await page.evaluate(() => scrollBy(0, 10_000))
  await page.getByText('The server cannot be reached.').waitFor()
  const before = await shownTexts(page)
  await page.unrouteAll()
  await button(page, 'Load more').click()
  await page.getByRole('article').nth(before.length).waitFor()
  expect((await shownTexts(page)).slice(0, before.length)).toEqual(before)
})

test('on a phone in Japanese, a guest reads what is public, and a follower the rest', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 404/)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('b'.repeat(32))]
  await ben.patch('/me', { display_name: 'W'.repeat(100) })
  await follow(ann, ben)
  const wide = `https://example.com/${'w'.repeat(300)}\n\`\`\`\n${'x'.repeat(300)}\n\`\`\`\n$$${'a+'.repeat(80)}a$$`
  const open = await publish(ben, `公開の投稿 ${wide}`)
  await ben.post(`/posts/${open.id}/comments`, { text: `コメントです ${wide}` })
  const closed = await publish(ben, '内緒の投稿', 'followers')
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })

  async function visit(path, text) {
    await page.goto(`/app${path}`)
    await page.getByText(text).first().waitFor()
    await expectNoSideScroll(page)
    await expectAccessible(page)
  }

  await visit(`/feed/posts/${open.id}`, 'コメントです')
  await visit(`/feed/posts/${closed.id}`, '投稿が見つかりません')
  await logIn(page, ann, `/feed/posts/${closed.id}`)
  await page.getByText('内緒の投稿').waitFor()
  await visit('/feed', '内緒の投稿')
  await visit('/', '内緒の投稿')
})
