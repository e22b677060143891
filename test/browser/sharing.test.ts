import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import {
  CLASSROOM_HOST,
  enterCredentials,
  expectAccessible,
  expectNoSideScroll,
  logIn,
  openBrowser,
  PHONE,
} from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { storeContest } from '../harness/contests.ts'
import { storeCourse } from '../harness/courses.ts'
import { publish } from '../harness/feed.ts'
import { importProblem, storeJudged } from '../harness/judge.ts'
import { SAFETY } from '../harness/link-safety.ts'
import { scanQr } from '../harness/qr.ts'
import { startTestServer } from '../harness/server.ts'
import { postAbout } from '../harness/spoilers.ts'

const press = (page, name) => page.getByRole('button', { name, exact: true }).click()
const linkIn = (page, name = 'Short link') => page.getByRole('dialog').getByRole('textbox', { name }).inputValue()
const scan = async (page) =>
  (await scanQr(await page.getByRole('img', { name: 'QR code of the link' }).screenshot())).text

test('a teacher projects an invitation, and a student follows it into the course', async ({ skip }) => {
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [teacher, ann] = [await server.signUp('teacher', 'setter'), await server.signUp('ann')]
  const course = await storeCourse(server, teacher, {
    title: 'Algorithms and Data Structures',
    join_code: 'K7MQ2XWD9RTB',
  })
  const page = await browser.newPage()
  await logIn(page, teacher, `/courses/${course.id}/members`)
  await press(page, 'Share')
  const link = await linkIn(page)
  expect(new URL(link).origin).toBe(browser.origin)
  await expectAccessible(page)
  for (const format of ['PNG', 'SVG']) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(page, `Download the QR code as ${format}`)])
    expect((await scanQr(await readFile(await file.path()))).text).toBe(link)
  }
  await press(page, 'Show full screen')
  await page.getByRole('dialog', { name: course.title }).getByText('K7MQ-2XWD-9RTB').waitFor()
  await page.waitForFunction(() => document.fullscreenElement)
  expect(await scan(page)).toBe(link)
  await expectAccessible(page)
  await press(page, 'Close')
  await page.waitForFunction(() => !document.fullscreenElement)
  expect(await linkIn(page)).toBe(link)

  const phone = await browser.newPage({ viewport: PHONE })
  await phone.goto(link)
  await enterCredentials(phone, ann.username, ann.password)
  await phone.getByRole('heading', { name: course.title }).waitFor()
})

test('each thing has a Share dialog, which offers the plain address while the links are off', async ({ skip }) => {
  const server = await startTestServer()
  const browser = await openBrowser(skip, server.url)
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const problem = await importProblem(server)
  const contest = await storeContest(server, root, { title: 'Winter Cup', entry: 'invitation' })
  const solution = await storeJudged(server, root, problem, 'AC')
  expectStatus(await root.put(`/submissions/${solution.id}/sharing`), 204)
  const post = await publish(ann, 'Slides: https://example.org/slides and a mirror at https://bad.example/slides')
  expectStatus(await root.put(`${SAFETY}/hosts/bad.example`, { reason: 'fraud' }), 204)
  const page = await browser.newPage({ viewport: PHONE })
  await logIn(page, root, `/problems/${problem.slug}`)

  async function expectLinkTo(path) {
    const link = await linkIn(page)
    await expectNoSideScroll(page)
    await page.goto(link)
    await page.waitForURL(`**/app${path}`)
  }
  for (const path of [`/problems/${problem.id}`, `/contests/${contest.id}`, `/submissions/${solution.id}`]) {
    await page.goto(`/app${path}`)
    await press(page, 'Share')
    await expectLinkTo(path)
  }
  await page.goto(`/app/feed/posts/${post.id}`)
  await page.getByText('Blocked link').waitFor()
  expect(await page.locator('a[href*=example]').allTextContents()).toEqual(['https://example.org/slides'])
  browser.allow(/status of 400/)
  await page.getByRole('textbox').fill('Try https://bad.example/x')
  await page.locator('button[type=submit]').click()
  await page.getByText('This site has blocked the link https://bad.example/x').waitFor()
  await expectAccessible(page)
  await press(page, 'Post menu')
  await page.getByRole('menuitem', { name: 'Share' }).click()
  await expectLinkTo(`/feed/posts/${post.id}`)

  const hint = await postAbout(root, problem, 'Use a heap')
  await storeContest(server, root, { problems: [problem] })
  await page.goto(`/app/feed/posts/${hint.id}`)
  await press(page, 'Post menu')
  await page.getByRole('menuitem', { name: 'Share' }).click()
  await page.getByRole('dialog').getByText('Others cannot open this post for now').waitFor()
  await page.close()

  await server.restart({ TOKIBA_MODULES: 'judge', TOKIBA_PORT: new URL(server.url).port })
  const guest = await browser.newPage({ locale: 'ja-JP' })
  await guest.goto(`/app/problems/${problem.slug}`)
  await press(guest, '共有')
  expect(await linkIn(guest, 'URL')).toBe(`${browser.origin}/app/problems/${problem.id}`)
})
