import { expect, vi } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { comment, signUpAll, upload } from '../harness/feed-posts.ts'
import { importProblem, storeJudged } from '../harness/judge.ts'
import { test } from '../harness/server.ts'
import { listAbout, postAbout } from '../harness/spoilers.ts'

vi.setConfig({ testTimeout: 400_000 })

const button = (page, name) => page.getByRole('button', { name, exact: true })

test('people post about a problem, and a spoiler waits until it is asked for or solved', async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url)
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const problem = await importProblem(server)
  const image = await upload(ann, undefined, 'The bits, moved left')
  const spoiler = await postAbout(ann, problem, 'Shift it left by one bit', { media_ids: [image.id] })
  await comment(ann, spoiler, 'Or add it to itself')

  const page = await browser.newPage()
  await logIn(page, ben, '/feed')
  const editor = page.getByRole('textbox', { name: 'Text of your post' })
  await editor.fill('Can the input be negative?')
  await button(page, 'Post about a problem').click()
  await page.getByRole('dialog').getByRole('searchbox').fill('doubl')
  await page.getByRole('dialog').getByRole('button', { name: problem.title }).waitFor()
  await page.getByRole('dialog').getByRole('button', { name: problem.title }).click()
  await page.getByRole('checkbox', { name: 'Cover it as a spoiler' }).uncheck()
  await expectAccessible(page)
  await button(page, 'Post').click()
  const question = page.getByRole('article').filter({ hasText: 'negative' })
  await question.getByRole('link', { name: problem.title }).click()

  await page.getByRole('tab', { name: 'Posts' }).click()
  await button(page, 'Show anyway').waitFor()
  await editor.fill('Mind the overflow')
  await button(page, 'Post').click()
  await page.getByRole('article').filter({ hasText: 'overflow' }).waitFor()
  expect((await listAbout(ben, problem)).items.map((post) => post.is_spoiler)).toEqual([true, false, true])
  expect(await page.content()).not.toContain('Shift it')
  await expectAccessible(page)
  await page.setViewportSize(PHONE)
  await expectNoSideScroll(page)

  await page.goto(`/app/feed/posts/${spoiler.id}`)
  await page.getByText('The comments are covered too').waitFor()
  await button(page, 'Show anyway').click()
  await page.getByText('Or add it to itself').waitFor()
  await expect.poll(() => page.getByAltText(image.alt).evaluate((img) => img.naturalWidth)).toBeGreaterThan(0)
  await page.keyboard.press('Enter')
  await page.getByText('Shift it left').waitFor({ state: 'detached' })

  await storeJudged(server, ben, problem, 'AC')
  await page.reload()
  await page.getByText('Shift it left').waitFor()
})
