import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { expect } from 'vitest'
import { CLASSROOM_HOST, logIn, openBrowser } from '../harness/browser.ts'
import { test } from '../harness/server.ts'

/** The stream's code as one script that sets `globalThis.kit`, so that it can be tried without a module's page. */
async function bundleStream() {
  const exportAll = (file) =>
    `export * from ${JSON.stringify(fileURLToPath(new URL(`../../web/kit/${file}`, import.meta.url)))};`
  const entry = {
    name: 'entry',
    resolveId: (id) => (id.endsWith('kit-entry') ? '\0kit' : undefined),
    load: (id) => (id === '\0kit' ? exportAll('live-stream.ts') + exportAll('session.ts') : undefined),
  }
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [entry],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, lib: { entry: 'kit-entry', name: 'kit', formats: ['iife'] } },
  })
  return `${output[0].code};globalThis.kit = kit`
}

test('watchers share one stream, which is open only while needed and comes back after a failure', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  browser.allow(/api\/v1\/live/)
  const page = await browser.newPage()
  await logIn(page, await server.signUp('ann'), '/settings')
  // The server drops a stream whose event it cannot authorise.
  const topic = server.app.live.defineTopic('note', async () => !isFailing || Promise.reject(new Error('Provoked')))
  let isFailing = false

  await page.evaluate(await bundleStream())
  await page.evaluate(async () => {
    const sources = []
    globalThis.EventSource = class extends EventSource {
      constructor(url) {
        super(url)
        // The app on the page has a stream of its own, for the bell.
        if (url.includes('topics=note')) sources.push(this)
      }
    }
    globalThis.openStreams = () => sources.filter(({ readyState }) => readyState !== EventSource.CLOSED).length
    globalThis.heard = { a: [], b: [] }
    await kit.refreshSession()
    globalThis.stops = Object.entries(heard).map(([id, log]) =>
      kit.watch({ topic: `note:${id}`, onEvent: (data) => log.push(data), onReady: () => log.push('ready') }),
    )
  })
  const heard = () => page.evaluate(() => heard)
  const openStreams = () => page.evaluate(() => openStreams())
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)

  await expect.poll(heard).toEqual({ a: ['ready'], b: ['ready'] })
  topic.publish('a', 1)
  await expect.poll(heard).toEqual({ a: ['ready', 1], b: ['ready'] })
  expect(await openStreams()).toBe(1)

  await setHidden(true)
  expect(await openStreams()).toBe(0)
  await setHidden(false)
  await expect.poll(async () => (await heard()).b).toEqual(['ready', 'ready'])

  await page.route('**/live?topics=note*', (route) => route.fulfill({ status: 502 }), { times: 1 })
  isFailing = true
  topic.publish('a', 'lost')
  await expect.poll(async () => (await heard()).b).toEqual(['ready', 'ready', 'ready'])
  isFailing = false
  topic.publish('b', 2)
  await expect.poll(async () => (await heard()).b.at(-1)).toBe(2)

  await page.evaluate(() => stops.map((stop) => stop()))
  await expect.poll(openStreams).toBe(0)
})
