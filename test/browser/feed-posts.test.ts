import sharp from 'sharp'
import { expect, vi } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, logIn, openBrowser } from '../harness/browser.ts'
import { publish, readTexts } from '../harness/feed.ts'
import { test } from '../harness/server.ts'

// Each test runs axe on several pages, which takes minutes on a busy machine.
vi.setConfig({ testTimeout: 400_000 })

const button = (page, name) => page.getByRole('button', { name, exact: true })
const editorOf = (page) => page.getByRole('textbox', { name: 'Text of your post' })

async function choose(page, menu, item) {
  await button(page, menu).click()
  await page.getByRole('menuitem', { name: item }).click()
}

async function answer(page, name) {
  await button(page.getByRole('dialog'), name).click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
}

/** Its width tells it from the others. */
async function picture(width) {
  const image = sharp({ create: { width, height: 200, channels: 3, background: 'teal' } })
  return { name: `${width}.png`, mimeType: 'image/png', buffer: await image.png().toBuffer() }
}

function handOver(target, type, { name, mimeType, buffer }) {
  return target.evaluate(
    (element, [type, name, mimeType, bytes]) => {
      const data = new DataTransfer()
      data.items.add(new File([new Uint8Array(bytes)], name, { type: mimeType }))
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data }
      element.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init))
    },
    [type, name, mimeType, [...buffer]],
  )
}

test('a draft survives a reload and a lost answer, posts once, and can be edited and deleted', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/ERR_FAILED/)
  const ann = await server.signUp('ann')
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  const editor = editorOf(page)

  await editor.fill('👨‍👩‍👧‍👦🇯🇵')
  await page.getByText('2/2,000').waitFor()
  await editor.fill('x'.repeat(2001))
  await page.getByText('Use at most 2,000 characters.').waitFor()
  expect(await button(page, 'Post').isDisabled()).toBe(true)

  await editor.fill('Once')
  await page.getByLabel('Who can see it').selectOption('followers')
  await page.getByText('Anyone with an account can follow you').waitFor()
  async function loseAnswer(route) {
    const request = route.request()
    await ann.post('/posts', request.postDataJSON(), { 'idempotency-key': request.headers()['idempotency-key'] })
    await route.abort()
  }
  await page.route('**/api/v1/posts', loseAnswer, { times: 1 })
  await button(page, 'Post').click()
  await page.getByText('The server cannot be reached.').waitFor()
  expect(await readTexts(ann)).toEqual(['Once'])

  await page.reload()
  expect(await editor.inputValue()).toBe('Once')
  await editor.press('Control+Enter')
  await page.getByText('Posted', { exact: true }).waitFor()
  expect(await editor.inputValue()).toBe('')
  expect((await ann.get('/feed')).body.items).toMatchObject([{ text: 'Once', visibility: 'followers' }])

  await choose(page, 'Post menu', 'Edit')
  const dialog = page.getByRole('dialog')
  await editorOf(dialog).fill('Once more')
  await dialog.getByLabel('Who can see it').selectOption('private')
  await expectAccessible(page)
  await answer(page, 'Save')
  const post = page.getByRole('article')
  for (const text of ['Once more', 'edited', 'Only me']) await post.getByText(text).waitFor()
  expect((await ann.get('/feed')).body.items).toMatchObject([{ text: 'Once more', visibility: 'private' }])

  await post.locator('time').click()
  await page.getByRole('heading', { name: 'Post by ann' }).waitFor()
  for (const name of ['Cancel', 'Delete']) {
    expect(await readTexts(ann)).toEqual(['Once more'])
    await choose(page, 'Post menu', 'Delete')
    await answer(page, name)
  }
  await page.getByText('Your timeline is empty').waitFor()
  expect(await readTexts(ann)).toEqual([])
})

test('markup stays text, mentions are suggested, and KaTeX loads only for maths', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const ann = await server.signUp('ann')
  for (const name of ['bea', 'ben']) await server.signUp(name)
  const page = await browser.newPage()
  const fetched = []
  page.on('request', (request) => fetched.push(request.url()))
  const mathsFiles = () => fetched.filter((url) => /katex|maths|formula/i.test(url))
  await logIn(page, ann, '/feed')
  const editor = editorOf(page)

  const markup = '<img src=x onerror=alert(1)> **plain** $5 or $6 (https://example.com/a). @nobody, '
  await editor.fill(markup)
  await editor.pressSequentially('@be')
  await page.getByRole('option', { name: 'ben @ben', selected: true }).waitFor()
  await expectAccessible(page)
  await editor.press('ArrowDown')
  await editor.press('Enter')
  await editor.pressSequentially('`<b>`')
  await editor.press('Control+Enter')
  const text = page.locator('article p')
  expect(await text.textContent()).toBe(`${markup}@bea <b>`)
  expect(await text.locator('*').evaluateAll((all) => all.map((each) => each.href ?? each.tagName))).toEqual([
    'https://example.com/a',
    `${browser.origin}/app/people/bea`,
    'CODE',
  ])
  expect(mathsFiles()).toEqual([])

  const asTyped = ['$\\nonsense{$', '$\\def\\a{x}\\a$']
  await editor.fill(`$x^2$ $\\href{https://example.com}{y}$ ${asTyped.join(' ')}`)
  await button(page, 'Preview').click()
  const preview = page.getByRole('region', { name: 'Preview' })
  await preview.locator('.katex msup').waitFor({ state: 'attached' })
  for (const source of asTyped) expect(await preview.textContent()).toContain(source)
  expect(await preview.locator('a').count()).toBe(0)
  expect(mathsFiles()).not.toEqual([])

  await editor.fill('line\n'.repeat(40))
  await editor.press('Control+Enter')
  const tall = page.getByRole('article').filter({ hasText: 'Show' })
  const folded = await tall.boundingBox()
  await button(tall, 'Show more').click()
  await button(tall, 'Show less').waitFor()
  expect((await tall.boundingBox()).height).toBeGreaterThan(folded.height * 2)
})

test('images come by button, paste and drop, keep their order and alt texts, and open in a viewer', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/status of 422/)
  const ann = await server.signUp('ann')
  const page = await browser.newPage()
  await logIn(page, ann, '/feed')
  const altOf = (number) => page.getByLabel(`Alt text of image ${number}`)

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Add images').click()])
  const broken = { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('no picture') }
  await chooser.setFiles([await picture(301), broken, await picture(302)])
  await page.getByText('notes.png: This is not a JPEG').waitFor()
  await altOf(2).fill('Second <i>picture</i>')
  await handOver(editorOf(page), 'paste', await picture(303))
  await altOf(3).waitFor()
  await handOver(editorOf(page), 'drop', await picture(304))
  await altOf(4).waitFor()
  await handOver(editorOf(page), 'drop', await picture(305))
  await page.getByText('A post can have at most 4 images.').waitFor()
  await expectAccessible(page)

  await page.reload()
  await button(page, 'Remove image 1').click()
  await page.getByLabel('Who can see it').selectOption('private')
  await button(page, 'Post').click()
  await button(page, 'Second <i>picture</i>').click()
  const [{ media }] = (await ann.get('/feed')).body.items
  expect(media).toMatchObject([{ width: 302, alt: 'Second <i>picture</i>' }, { width: 303 }, { width: 304 }])

  const viewer = page.getByRole('dialog')
  await viewer.getByText('Second <i>picture</i>').waitFor()
  await expectAccessible(page)
  await page.keyboard.press('ArrowLeft')
  await viewer.getByText('Image 3 of 3').waitFor()
  await expect.poll(() => viewer.locator('img').evaluate((image) => image.naturalWidth)).toBe(304)
  await page.keyboard.press('Escape')
  await page.locator('article button:focus').waitFor()

  await choose(page, 'Post menu', 'Edit')
  await altOf(3).fill('The last')
  await answer(page, 'Save')
  await button(page, 'The last').waitFor()
})

test('a post is liked, commented on, reported and taken down, and its author is told', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/ERR_FAILED/, /status of 404/)
  const [ann, ben, root] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  const post = await publish(ben, 'Buy my thing, @ann')
  const page = await browser.newPage()
  await logIn(page, ann, `/feed/posts/${post.id}`)

  await page.route('**/like', (route) => route.abort(), { times: 1 })
  await button(page, 'Like, 0 likes').click()
  await page.getByText('The server cannot be reached.').waitFor()
  await button(page, 'Like, 0 likes').click()
  await page.getByRole('tab', { name: 'Liked by' }).click()
  await page.getByRole('tabpanel').getByRole('link', { name: 'ann @ann' }).waitFor()
  await page.getByRole('button', { name: 'Like, 1 like', pressed: true }).waitFor()

  await page.getByRole('tab', { name: 'Comments' }).click()
  const field = page.getByRole('textbox', { name: 'Text of your comment' })
  await field.fill('No, <b>thanks</b>')
  await page.reload()
  await button(page, 'Comment').click()
  await page.getByRole('article').getByText('No, <b>thanks</b>').waitFor()
  await page.getByRole('link', { name: '1 comment' }).waitFor()
  await expectAccessible(page)
  await server.drain()
  await choose(page, 'Comment menu', 'Delete')
  await answer(page, 'Delete')
  await page.getByRole('link', { name: '0 comments' }).waitFor()

  await ben.post(`/posts/${post.id}/comments`, { text: 'Half price' })
  await page.reload()
  await button(page, 'Reply').click()
  await page.keyboard.type('still no')
  expect(await field.inputValue()).toBe('@ben still no')

  await choose(page, 'Post menu', 'Report')
  await button(page, 'Send report').click()
  await page.getByText('Choose a reason.').waitFor()
  await page.getByRole('radio', { name: 'Spam' }).check()
  await expectAccessible(page)
  await answer(page, 'Send report')

  const desk = await browser.newPage()
  await logIn(desk, root, '/admin/reports')
  const card = desk.getByRole('region').filter({ has: desk.getByText('Post', { exact: true }) })
  await card.getByRole('button', { name: 'Take down' }).click()
  await desk.getByRole('dialog', { name: 'Take this down? (Post: @ben' }).waitFor()
  await desk.goto(`/app/feed/posts/${post.id}`)
  await choose(desk, 'Post menu', 'Take down')
  await desk.getByLabel('Reason').fill('No adverts')
  await answer(desk, 'Take down')
  await desk.goto('/app/admin/audit')
  await desk.getByRole('list').getByText('Took down a post').waitFor()

  await page.reload()
  await page.getByText('Post not found').waitFor()
  await server.drain()
  const bens = await browser.newPage()
  await logIn(bens, ben, '/notifications')
  await bens.getByText('An admin took down one of your posts: No adverts').waitFor()
  expect(await bens.getByText('ann (@ann) commented on your post.').count(), 'of a deleted comment').toBe(0)
})
