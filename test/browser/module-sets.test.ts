import { expect, test } from 'vitest'
import { logIn, openBrowser } from '../harness/browser.ts'
import { MODULE_SETS } from '../harness/module-sets.ts'
import { startTestServer } from '../harness/server.ts'

const PAGES = {
  judge: { path: '/problems', place: 'Judge status' },
  feed: { path: '/feed', place: 'Service keys' },
  links: { path: '/links', place: 'Link safety' },
}

test.for(MODULE_SETS)('with %s, the pages of those modules open, and no others are offered', async (set, { skip }) => {
  const server = await startTestServer({ TOKIBA_MODULES: set, TOKIBA_QUEUES: 'default,feed' })
  const page = await (await openBrowser(skip, server.url)).newPage()
  const root = await server.signUp('root', 'admin')
  const on = set.split(',')
  const main = page.getByRole('main')
  async function expectLoaded() {
    await main.getByRole('heading', { level: 1 }).waitFor()
    await expect.poll(() => main.getByText('Loading…').count()).toBe(0)
    expect(await main.innerText()).not.toMatch(/could not be (loaded|shown)|Page not found/)
  }

  await page.goto('/')
  await expectLoaded()
  await logIn(page, root)
  await expectLoaded()

  await page.goto('/app/admin')
  await expectLoaded()
  const places = page.getByRole('navigation', { name: 'Administration' })
  await places.waitFor()
  for (const [name, { path, place }] of Object.entries(PAGES)) {
    const count = Number(on.includes(name))
    expect(await places.getByRole('link', { name: place }).count(), place).toBe(count)
    expect(await page.getByRole('banner').locator(`a[href="/app${path}"]`).count(), path).toBe(count)
  }
  for (const name of on) {
    await page.goto(`/app${PAGES[name].path}`)
    await expectLoaded()
  }
})
