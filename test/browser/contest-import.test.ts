import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { attempt, fromNdjson, pastContest, replay, toNdjson, writeFeed } from '../harness/clics.ts'
import { test } from '../harness/server.ts'

test("a setter imports a past contest, and downloads its feed in the jury's view and the spectators'", async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422/)
  const page = await browser.newPage({ viewport: PHONE })
  await logIn(page, await server.signUp('ann', 'setter'), '/contests')
  const feed = toNdjson(
    pastContest([attempt('1', 't1', 'a', '0:10:00', 'AC'), attempt('2', 't2', 'a', '0:20:00')]).map((event) =>
      event.id === 't3' ? { ...event, data: { ...event.data, hidden: true } } : event,
    ),
  )

  await page.getByRole('button', { name: 'Import a past contest' }).click()
  const dialog = page.getByRole('dialog')
  async function upload(text) {
    await dialog.locator('input[type=file]').setInputFiles(writeFeed(text))
    await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  }
  await upload(feed.slice(0, -9))
  await dialog.getByText('Line 10: the feed is cut off').waitFor()
  await expectAccessible(page)
  await upload(feed)
  await dialog.getByText('1 run has no verdict in the feed').waitFor()
  await dialog.getByRole('link', { name: 'Open the contest' }).click()
  await page.getByRole('heading', { name: 'Cup' }).waitFor()

  await page.goto(`${page.url()}/tools`)
  async function downloadedTeams() {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download the event feed' }).click(),
    ])
    return Object.keys(replay(fromNdjson(readFileSync(await download.path(), 'utf8'))).teams)
  }
  expect(await downloadedTeams()).toEqual(['t1', 't2', 't3'])
  await page.getByText('Spectators', { exact: true }).click()
  expect(await downloadedTeams()).toEqual(['t1', 't2'])
  await expectAccessible(page)
  await expectNoSideScroll(page)
})
