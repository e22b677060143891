import { expect, vi } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { MINUTE, storeContest, storeEntrant, storeRun } from '../harness/contests.ts'
import { follow } from '../harness/feed.ts'
import { importProblem, storeJudged } from '../harness/judge.ts'
import { test } from '../harness/server.ts'

vi.setConfig({ testTimeout: 400_000 })

const TITLES = ['Shortest Detour', 'Lantern Festival', 'Counting Islands', 'Tea Ceremony Schedule', 'Paper Cranes']

test('a person shares their activity and announces a contest, and a follower reads it in Japanese', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [ann, ben, root] = [
    await server.signUp('ann', 'setter'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  await follow(ben, ann)
  const page = await browser.newPage()
  await logIn(page, ann, '/settings')
  for (const name of [/Share my first solves/, /Share my contest results/]) {
    await page.getByRole('switch', { name }).press('Space')
  }
  await expect.poll(async () => (await ann.get('/me/activity-sharing')).body).toEqual({ solves: true, results: true })

  for (const [index, title] of TITLES.entries()) {
    const yaml = `problem_format_version: 2025-09\nname: ${title}\nlimits:\n  time_limit: 1\n`
    await storeJudged(server, ann, await importProblem(server, { 'problem.yaml': yaml }, { name: `p${index}` }), 'AC')
    await server.drain()
  }
  const starts_at = server.clock.now() - 301 * MINUTE
  const past = await storeContest(server, root, {
    title: 'Autumn Cup',
    starts_at,
    freezes_at: starts_at,
    max_team_size: 3,
  })
  await storeRun(server, past, await storeEntrant(server, past, 'Night Owls', { members: [ann] }), 'A', 10, 'AC')
  await root.post(`/contests/${past.id}/thaw`)
  const next = await storeContest(server, ann, { title: 'Winter Cup', starts_at: server.clock.now() + 3000 * MINUTE })

  await page.goto(new URL(`/app/contests/${next.id}`, page.url()).href)
  await page.getByRole('button', { name: 'Announce to the feed' }).click()
  await page.getByLabel('Message (optional)').fill('Beginners are welcome.')
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Announce', exact: true }).click()
  await page.getByRole('article').getByRole('link', { name: 'Winter Cup' }).waitFor()
  await server.drain()

  const phone = await browser.newPage({ locale: 'ja-JP', viewport: PHONE })
  await logIn(phone, ben, '/feed')
  for (const text of ['新しく5問を解きました', '2問中1問正解', '開催予定のコンテスト', 'Beginners are welcome.']) {
    await phone.getByText(text).waitFor()
  }
  await phone.getByRole('button', { name: '5問すべて表示' }).click()
  await expectAccessible(phone)
  await expectNoSideScroll(phone)
  await phone.getByRole('link', { name: 'Paper Cranes' }).click()
  await phone.waitForURL(/\/problems\/p4$/)
})
