import { expect, vi } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { follow, publish, readTexts } from '../harness/feed.ts'
import { test } from '../harness/server.ts'

// Each test runs axe on several pages, which takes minutes on a busy machine.
vi.setConfig({ testTimeout: 400_000 })

const button = (page, name) => page.getByRole('button', { name, exact: true })
const link = (page, name) => page.getByRole('link', { name, exact: true })

test('a newcomer finds an author, follows, reads to the end and unfollows', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await Promise.all(Array.from({ length: 44 }, (_, index) => publish(ben, `Note ${index}`)))
  await publish(ben, 'Only for followers', 'followers')
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  await page.getByText('Your timeline is empty').waitFor()
  await expectAccessible(page)

  await link(page, 'Find people to follow').click()
  await page.getByRole('searchbox').fill('@BE')
  await link(page, 'ann @ann').waitFor({ state: 'detached' })
  await page.waitForURL(/q=/)
  await button(page, 'Follow ben').click()
  await button(page, 'Unfollow ben').waitFor()
  await expectAccessible(page)

  await link(page, 'Timeline').click()
  await page.getByText('Only for followers').waitFor()
  const end = page.getByText('You have reached the end of your timeline.')
  await expect
    .poll(async () => {
      await page.mouse.wheel(0, 10_000)
      return end.count()
    })
    .toBe(1)
  const texts = await page.locator('article p').allTextContents()
  expect([texts.length, new Set(texts).size]).toEqual([45, 45])

  await link(page, 'ben').first().click()
  await link(page, 'Followers 1').click()
  await link(page, 'ann @ann').waitFor()
  await expectAccessible(page)
  await link(page, 'Posts 45').click()
  await page.getByText('Only for followers').waitFor()
  await button(page, 'Unfollow ben').click()
  await link(page, 'Posts 44').waitFor()
  await page.getByText('Only for followers').waitFor({ state: 'detached' })
  await link(page, 'Timeline').click()
  await page.getByText('Your timeline is empty').waitFor()
})

test('a draft survives a reload and a lost answer, posts once, stays text, and can be deleted', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/ERR_FAILED/)
  const ann = await server.signUp('ann')
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  const editor = page.getByRole('textbox', { name: 'Text of your post' })

  await editor.fill('👨‍👩‍👧‍👦🇯🇵')
  await page.getByText('2/2,000').waitFor()
  await editor.fill('x'.repeat(2001))
  await page.getByText('Use at most 2,000 characters.').waitFor()
  expect(await button(page, 'Post').isDisabled()).toBe(true)

  const text = '<img src=x onerror=alert(1)> **plain** (https://example.com/a).'
  await editor.fill(text)
  await page.getByLabel('Who can see it').selectOption('followers')
  async function loseAnswer(route) {
    const request = route.request()
    await ann.post('/posts', request.postDataJSON(), { 'idempotency-key': request.headers()['idempotency-key'] })
    await route.abort()
  }
  await page.route('**/api/v1/posts', loseAnswer, { times: 1 })
  await button(page, 'Post').click()
  await page.getByText('The server cannot be reached.').waitFor()
  expect(await readTexts(ann)).toEqual([text])

  await page.reload()
  expect(await editor.inputValue()).toBe(text)
  await editor.press('Control+Enter')
  await page.getByText('Posted', { exact: true }).waitFor()
  expect(await editor.inputValue()).toBe('')
  expect((await ann.get('/feed')).body.items).toMatchObject([{ text, visibility: 'followers' }])

  const post = page.getByRole('article')
  expect(await post.locator('p').textContent()).toBe(text)
  expect(await post.locator('p *').evaluateAll((all) => all.map((each) => each.href))).toEqual([
    'https://example.com/a',
  ])
  await expectAccessible(page)

  await post.locator('time').click()
  await page.waitForURL(/\/feed\/posts\//)
  await page.getByRole('heading', { name: 'Post by ann' }).waitFor()
  for (const answer of ['Cancel', 'Delete']) {
    expect(await readTexts(ann)).toEqual([text])
    await button(page, 'Post menu').click()
    await page.getByRole('menuitem', { name: 'Delete' }).click()
    await button(page.getByRole('dialog'), answer).click()
    await page.getByRole('dialog').waitFor({ state: 'detached' })
  }
  await page.getByText('Your timeline is empty').waitFor()
  expect(await readTexts(ann)).toEqual([])
})

test('on a phone in Japanese, a guest reads what is public, and a follower the rest', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 404/)
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('b'.repeat(32))]
  await ben.patch('/me', { display_name: 'W'.repeat(100) })
  await follow(ann, ben)
  const open = await publish(ben, `公開の投稿 https://example.com/${'w'.repeat(1000)}`)
  const closed = await publish(ben, '内緒の投稿', 'followers')
  const page = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })

  async function visit(path, text) {
    await page.goto(`/app${path}`)
    await page.getByText(text).first().waitFor()
    await expectNoSideScroll(page)
    await expectAccessible(page)
  }

  await visit(`/feed/posts/${open.id}`, '公開の投稿')
  await visit(`/feed/people/${ben.username}`, '公開の投稿')
  expect(await page.getByRole('article').count()).toBe(1)
  await visit(`/feed/posts/${closed.id}`, '投稿が見つかりません')
  await logIn(page, ann, `/feed/posts/${closed.id}`)
  await page.getByText('内緒の投稿').waitFor()
  await visit('/feed', '内緒の投稿')
  await visit('/feed/people', '投稿 2 件')
  await visit('/', '内緒の投稿')
})
