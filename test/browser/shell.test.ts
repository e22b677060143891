import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { startTestServer, test } from '../harness/server.ts'

const attribute = (page, name) => page.locator('html').getAttribute(name)

async function choose(page, menu, item) {
  await page.getByRole('button', { name: menu }).click()
  await page.getByRole('menuitemradio', { name: item }).click()
}

test('the language is detected, can be changed and is remembered', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage({ locale: 'ja-JP' })
  await page.goto('/app/login')
  await expect.poll(() => page.title()).toBe('ログイン · Tokiba')
  expect(await attribute(page, 'lang')).toBe('ja')

  await choose(page, '言語', 'English')
  await page.getByLabel('Username').waitFor()
  expect(await attribute(page, 'lang')).toBe('en')
  await page.reload()
  await expect.poll(() => page.title()).toBe('Log in · Tokiba')
})

test('a chosen colour scheme applies before the app has loaded', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage({ colorScheme: 'light' })
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  await page.goto('/app/')
  const light = await background()
  await choose(page, 'Appearance', 'Dark')
  await expect.poll(background).not.toBe(light)
  const dark = await background()

  await page.route('**/assets/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }))
  await page.reload()
  expect(await page.locator('#root').innerHTML()).toBe('')
  expect(await background()).toBe(dark)
})

test('the Enter that ends a composition submits nothing, and the next one does', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, await server.signUp('ann'), '/settings')
  const saved = []
  page.on('request', (request) => request.method() === 'PATCH' && saved.push(request.postDataJSON().display_name))
  await page.getByLabel('Display name').clear()

  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'あん', selectionStart: 2, selectionEnd: 2 })
  await input.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'Enter', windowsVirtualKeyCode: 229, text: '\r' })
  await input.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Enter', windowsVirtualKeyCode: 13 })
  await page.getByLabel('Display name').fill('杏')
  await page.keyboard.press('Enter')
  await page.getByText('Display name saved').first().waitFor()
  expect(saved).toEqual(['杏'])
})

test('the keyboard can skip the header, and goes on from the content after a navigation', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage()
  const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.textContent)
  await page.goto('/app/no/such/page')
  await page.getByRole('heading', { name: 'Page not found' }).waitFor()
  await expectAccessible(page)

  await page.keyboard.press('Tab')
  expect(await focused()).toBe('Skip to content')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Tab')
  expect(await focused()).toBe('Go to the home page')
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Welcome to Tokiba' }).waitFor()
  await expect.poll(focused).toBe('main')
})

test.for(['en-US', 'ja-JP'])(
  'in %s, the pages fit a phone even with the longest names',
  async (locale, { server, skip }) => {
    const admin = await server.signUp('w'.repeat(32), 'admin')
    await admin.patch('/me', { display_name: 'W'.repeat(100) })
    await admin.post('/me/api-keys', { name: 'W'.repeat(100), expires_in_days: 30 })
    const page = await (await openBrowser(skip, server.url)).newPage({ locale, viewport: PHONE })

    async function check(path, selector) {
      await page.goto(`/app${path}`)
      await page.locator(selector).first().waitFor()
      await expectNoSideScroll(page)
    }
    await check('/', 'h1')
    await check('/register', 'form')
    await logIn(page, admin)
    await check('/', 'h1')
    await check('/settings', 'main li')
    await check('/admin/users', 'main li')
    await page.locator('header button').last().click()
    await page.getByRole('menu').waitFor()
    await expectAccessible(page)
  },
)

const TRACES = {
  judge: /judge|problem|submission|setter/i,
  feed: /feed|\bposts?\b|timeline/i,
  links: /short link|shorten|\blinks\b/i,
}

test.for(Object.keys(TRACES))('with only %s on, the shared pages name no other module', async (name, { skip }) => {
  const server = await startTestServer({ TOKIBA_MODULES: name })
  const admin = await server.signUp('root', 'admin')
  const page = await (await openBrowser(skip, server.url)).newPage()
  let seen = ''
  async function read(text) {
    await page.getByText(text).first().waitFor()
    seen += `${await page.locator('body').ariaSnapshot()}\n`
  }

  await page.goto('/app/')
  await read({ judge: 'Welcome to Tokiba', feed: 'Learn in good company', links: 'See who clicks' }[name])
  await logIn(page, admin)
  await read('Add sample content')
  await page.goto('/app/settings')
  await page.getByRole('button', { name: 'New API key' }).click()
  await page.getByLabel('Only what I choose').check()
  await read('Scopes')
  await page.goto('/app/admin/users')
  await page.getByRole('button', { name: 'Invite someone' }).click()
  await read('Role of the new account')

  const linesOf = (module) => seen.split('\n').filter((line) => TRACES[module].test(line))
  expect(linesOf(name)).not.toEqual([])
  expect(
    Object.keys(TRACES)
      .filter((module) => module !== name)
      .flatMap(linesOf),
  ).toEqual([])
})

test('the first page needs less than 200 kB of script, even in the larger language', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage({ locale: 'ja-JP' })
  await page.goto('/app/', { waitUntil: 'networkidle' })
  await page.getByRole('heading', { name: 'Tokiba へようこそ' }).waitFor()
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap((entry) => (entry.name.endsWith('.js') ? entry.encodedBodySize : [])),
  )
  expect(sizes.length).toBeGreaterThan(0)
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(200_000)
})

test('a header menu, whose script comes with the first press, is worked by keyboard', async ({ server, skip }) => {
  const page = await (await openBrowser(skip, server.url)).newPage()
  await page.goto('/app/')
  await page.getByRole('button', { name: 'Language' }).press('Enter')
  await page.locator('[role=menu]:focus-within').waitFor()
  await page.keyboard.press('Escape')
  await page.locator('button[aria-label=Language][aria-expanded=false]:focus').waitFor()
  await page.keyboard.press('Enter')
  await page.getByRole('menuitemradio', { name: '日本語' }).press('Enter')
  await page.getByRole('heading', { name: 'Tokiba へようこそ' }).waitFor()
})
