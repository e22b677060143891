import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { findProgram, needs } from './needs.ts'

/** Not localhost, so pages served under it lack what browsers keep for secure contexts, as in a classroom. */
export const CLASSROOM_HOST = 'classroom.test'

export const PHONE = { width: 360, height: 740 }
export const DESKTOP = { width: 1280, height: 800 }

const WAIT_MS = 60_000

/**
 * Starts Chromium for the current test, or skips it. The test fails if any page logs an error, throws, breaks the
 * content security policy or asks another site for anything.
 *
 * `url` is the server's. With `host`, pages are opened under that name, which Chromium maps to loopback.
 */
export async function openBrowser(skip, url, { host } = {}) {
  needs(skip, 'chromium')
  const address = new URL(url)
  if (host) address.hostname = host
  const { origin } = address

  // No other name resolves, so Chromium never asks a DNS server.
  const hostRules = `${host ? `MAP ${host} 127.0.0.1, ` : ''}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`

  const browser = await chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--no-proxy-server', '--disable-gpu', `--host-resolver-rules=${hostRules}`],
  })
  const problems = []
  const allowed = []
  onTestFinished(async () => {
    await browser.close()
    expect(problems.filter((problem) => !allowed.some((pattern) => pattern.test(problem)))).toEqual([])
  })

  return {
    origin,

    /** Chromium logs every 4xx answer as an error. Name those that the test provokes: `allow(/status of 409/)`. */
    allow: (...patterns) => allowed.push(...patterns),

    /**
     * A tab of a new person, with cookies and storage of their own. `page.goto('/app/')` is relative to the server, and
     * `page.context().newPage()` is their second tab. Takes Playwright's context options: locale, colorScheme, viewport.
     */
    async newPage(options = {}) {
      const context = await browser.newContext({
        baseURL: origin,
        locale: 'en-US',
        viewport: DESKTOP,
        reducedMotion: 'reduce',
        ...options,
      })
      context.setDefaultTimeout(WAIT_MS)
      context.on('console', (message) => {
        if (message.type() === 'error') problems.push(`${message.text()} (${message.location().url})`)
      })
      context.on('weberror', (event) => problems.push(String(event.error().stack ?? event.error())))
      context.on('request', (request) => {
        const target = new URL(request.url())
        if (target.protocol.startsWith('http') && target.origin !== origin) problems.push(`Requested ${target}`)
      })
      await context.addInitScript(() => {
        addEventListener('securitypolicyviolation', (event) => {
          console.error(`Content security policy: ${event.violatedDirective} blocked ${event.blockedURI}`)
        })
      })
      return context.newPage()
    },
  }
}

/** Fills in and sends the login or registration form on the page, in either language, and waits to be let in. */
export async function enterCredentials(page, username, password) {
  await page.locator('input[data-path=username]').fill(username)
  await page.locator('input[data-path=password]').fill(password)
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: /^(Account menu|アカウントメニュー)$/ }).waitFor()
  await page.waitForURL((url) => !/\/(login|register|setup)$/.test(url.pathname))
}

/** Logs in through the login page, which then leads to `next`, a path below /app. */
export async function logIn(page, { username, password }, next = '/') {
  await page.goto(`/app/login?${new URLSearchParams({ next })}`)
  await enterCredentials(page, username, password)
}

/** Fails on any WCAG 2.2 A or AA fault that axe finds in the page as it stands, in the light and the dark scheme. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source)
  const before = await page.locator('html').getAttribute('data-mantine-color-scheme')
  for (const colorScheme of before === 'dark' ? ['light', 'dark'] : ['dark', 'light']) {
    await page.emulateMedia({ colorScheme })
    // A page without the app's script has only its style sheet to follow the scheme.
    if (before) await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' })
    const faults = await page.evaluate(async () => {
      // A colour caught in the middle of a transition has no contrast to speak of.
      // Chromium can leave a finished animation's `finished` promise pending, so this goes by the state.
      const isEnding = ({ effect, playState }) =>
        playState === 'running' && effect.getComputedTiming().endTime < Infinity
      for (const animation of document.getAnimations().filter(isEnding)) animation.finish()
      const { violations } = await globalThis.axe.run({
        runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
        preload: false,
      })
      return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`))
    })
    expect(faults, `${page.url()}, ${colorScheme}`).toEqual([])
  }
}

/** Fails when the page is wider than its window. */
export async function expectNoSideScroll(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth)
  expect(excess, page.url()).toBe(0)
}
