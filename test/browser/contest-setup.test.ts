import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { MINUTE } from '../harness/contests.ts'
import { uploadProblem } from '../harness/judge.ts'
import { test } from '../harness/server.ts'

test('an organiser sets a contest up and postpones it, and a waiting page follows', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  browser.allow(/status of 422/)
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  await server.signUp('cy')
  await uploadProblem(ann)
  const page = await browser.newPage({ timezoneId: 'Asia/Tokyo' })
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click()
  const section = (name) => page.getByRole('region', { name, exact: true })
  const startMs = Math.floor(server.clock.now() / MINUTE + 3) * MINUTE

  await logIn(page, ann, '/contests')
  await page.getByRole('link', { name: 'New contest' }).click()
  await page.getByLabel('Title').fill('Spring Cup')
  await page.getByLabel('Start', { exact: true }).fill(new Date(startMs + 9 * 60 * MINUTE).toISOString().slice(0, 16))
  await page.getByLabel('Freeze, in minutes').fill('121')
  await press('Create the draft')
  await page.getByText('The freeze may not be longer than the contest.').waitFor()
  await page.getByLabel('Freeze, in minutes').fill('30')
  await press('Create the draft')

  await press('Add problems')
  await press('Add: Doubling')
  await press('Done')
  await press('Publish')
  await page.getByRole('dialog').getByText('not saved yet, and count only once they are: Problems.').waitFor()
  await press('Cancel')
  await press('Save', section('Problems'))
  await page.getByText('Its problems are hidden and have tests').waitFor()
  await page.getByLabel('Username').fill('cy')
  await press('Add to the staff')
  await page.getByText('@cy').waitFor()
  await press('Publish')
  await page.getByText('Published. Anyone can see it').waitFor()
  await expectAccessible(page)

  const waiting = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(waiting, ben, '/contests')
  await waiting.getByRole('link', { name: 'Spring Cup' }).click()
  await waiting
    .getByRole('timer')
    .getByText(/^0:0[0-3]:/)
    .waitFor()
  await expectNoSideScroll(waiting)
  await expectAccessible(waiting)

  await press('Postpone the start')
  await page.getByLabel('By how many minutes').fill('5')
  await press('Postpone')
  await waiting
    .getByRole('timer')
    .getByText(/^0:0[4-8]:/)
    .waitFor()
  expect((await ben.get('/contests')).body.items[0].starts_at).toBe(new Date(startMs + 5 * MINUTE).toISOString())

  // Only the browser's clock moves on, so the page must still believe the server.
  await waiting.clock.setSystemTime(Date.now() + 60 * MINUTE)
  await waiting.reload()
  await waiting
    .getByRole('timer')
    .getByText(/^0:0[4-8]:/)
    .waitFor()

  await press('Start early')
  await page.getByLabel('In how many minutes').fill('0')
  await press('Move the start')
  await press('End early')
  await page.getByLabel('In how many minutes').fill('20')
  await press('Move the end')
  await page
    .getByRole('timer')
    .getByText(/^0:(1\d|20):/)
    .waitFor()
  expect((await ben.get('/contests')).body.items[0]).toMatchObject({ phase: 'running', freezes_at: null })
})
