import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { MINUTE, storeContest } from '../harness/contests.ts'
import { storeAssignment, storeCourse } from '../harness/courses.ts'
import { follow, publish } from '../harness/feed.ts'
import { block } from '../harness/feed-people.ts'
import { signUpAll } from '../harness/feed-posts.ts'
import { test } from '../harness/server.ts'

const link = (page, name) => page.getByRole('link', { name, exact: true })
const region = (page, name) => page.getByRole('region', { name, exact: true })

test('the home page shows what matters now, and the inbox filters, mutes and follows a block', async ({
  server,
  skip,
}) => {
  const [root, ann, ben] = await signUpAll(server, 'root', 'ann', 'ben')
  await storeAssignment(server, await storeCourse(server, root, { students: [ann] }), [])
  await storeContest(server, root, { entry: 'public', starts_at: server.clock.now() + 300 * MINUTE })
  await Promise.all([follow(ann, ben), follow(ben, ann)])
  await publish(ben, 'Good luck, @ann')
  const page = await (await openBrowser(skip, server.url)).newPage({ viewport: PHONE })
  await page.goto('/app/')
  await link(region(page, 'Next contest'), 'Cup').waitFor()

  await logIn(page, ann)
  await link(region(page, 'Due in your courses'), 'Week 1').waitFor()
  await region(page, 'Feed').getByText('Good luck').waitFor()
  await region(page, 'Notifications').getByText('mentioned you').waitFor()
  await expectAccessible(page)
  await expectNoSideScroll(page)

  await link(page, 'All notifications').click()
  await page.getByRole('button', { name: 'Muting' }).click()
  await page.getByRole('switch', { name: 'Follows' }).uncheck()
  await link(page, 'Notifications, 1 unread').waitFor()
  await page.getByRole('button', { name: 'Done' }).click()
  await page.getByText('ben (@ben) followed you.').waitFor({ state: 'detached' })
  await page.getByLabel('Kind of notification').selectOption({ label: 'Follows (muted)' })
  await page.getByText('ben (@ben) followed you.').waitFor()
  await expectAccessible(page)
  await block(ben, ann)
  await page.getByText('Nothing of this kind').waitFor()
  await link(page, 'Notifications').waitFor()
})

test('a person has one profile with any modules, and the modules’ own addresses lead to it', async ({
  server,
  skip,
}) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await publish(ben, 'Hello')
  const page = await (await openBrowser(skip, server.url)).newPage()
  await logIn(page, ann, '/solvers/ben')
  await page.waitForURL('**/app/people/ben?tab=solving')
  await page.getByText('No problem solved yet').waitFor()
  await page.getByText('0 problems solved').waitFor()
  await expectAccessible(page)
  await link(page, 'Posts 1').click()
  await page.getByText('Hello').waitFor()
  await link(page, 'Followers 0').click()
  await page.getByText('No followers yet').waitFor()
  expect(await page.locator('main [aria-current=page]').allInnerTexts()).toEqual(['Followers 0'])

  for (const [modules, text] of [
    ['judge', 'No problem solved yet'],
    ['links', '@ben'],
  ]) {
    await page.goto('about:blank')
    await server.restart({ TOKIBA_MODULES: modules })
    const next = await (await openBrowser(skip, server.url)).newPage()
    await logIn(next, ann, '/feed/people/ben')
    await next.getByRole('heading', { level: 1, name: 'ben' }).waitFor()
    await next.getByText(text).waitFor()
    await next.close()
  }
})
