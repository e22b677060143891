import { readFile } from 'node:fs/promises'
import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { expectStatus } from '../harness/client.ts'
import { MINUTE } from '../harness/contests.ts'
import { RIGHT, uploadProblem } from '../harness/judge.ts'
import { test } from '../harness/server.ts'
import { editorOf, verdictOf, writeCode } from '../harness/workspace.ts'

const ROSTER = '学籍番号,氏名,クラス\n0012,山田 愛子,1-2\n0013,髙橋 健,1-2\n'

const press = (within, name) => within.getByRole('button', { name, exact: true }).click()
const follow = (within, name) => within.getByRole('link', { name, exact: true }).click()
const rowOf = (page, name) => page.getByRole('row').filter({ hasText: name })
const cellsOf = async (page, name) =>
  (await rowOf(page, name).getByRole('cell').allInnerTexts()).map((text) => text.trim())

async function confirm(page, name, answer = name) {
  await press(page, name)
  await press(page.getByRole('dialog'), answer)
}

async function submit(page, assignment, outcome) {
  await page.goto(`${assignment}/problems/A`)
  await writeCode(page, `${RIGHT}// my own work`)
  await press(page, 'Submit')
  await verdictOf(page, outcome).waitFor()
}

test('a whole term, from the roster to the export of the gradebook', { timeout: 300_000 }, async ({ server, skip }) => {
  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const teacher = await server.signUp('sato', 'setter')
  for (const name of ['Doubling', 'Twice']) await uploadProblem(teacher, { 'problem.yaml': `name: ${name}\n` })
  const desk = await browser.newPage({ timezoneId: 'UTC' })
  await logIn(desk, teacher, '/courses/new')
  await desk.getByLabel('Title').fill('アルゴリズム入門')
  await press(desk, 'Create course')
  await desk.getByRole('heading', { name: 'アルゴリズム入門' }).waitFor()
  const course = new URL(desk.url()).pathname
  expectStatus(await teacher.patch(course.replace('/app', ''), { languages: ['javascript'] }), 200)

  await follow(desk, 'Members')
  await press(desk, 'Add from a roster')
  await desk
    .locator('input[type=file]')
    .setInputFiles({ name: '名簿.csv', mimeType: 'text/csv', buffer: Buffer.from(ROSTER) })
  await press(desk.getByRole('dialog'), 'Add students')
  await follow(desk, 'Login slips')
  const seats = []
  for (const [username, name] of Object.entries({ '0012': '山田 愛子', '0013': '髙橋 健' })) {
    const password = await desk.getByRole('listitem').filter({ hasText: name }).locator('dd').last().innerText()
    seats.push(await browser.newPage())
    await logIn(seats.at(-1), { username, password }, course.replace('/app', ''))
  }
  const [aiko, ken] = seats

  async function publish(title, problem, end, minutes, choice) {
    await desk.goto(course)
    await follow(desk, 'New assignment')
    await desk.getByLabel('Title').fill(title)
    await choice.check()
    const opens = desk.getByLabel('Opens', { exact: true })
    const after = (count) => new Date(server.clock.now() + count * MINUTE).toISOString().slice(0, 16)
    // Homework is proposed for now, and an exam for later.
    expect((await opens.inputValue()) > after(5)).toBe(end === 'Ends')
    await opens.fill(after(0))
    await desk.getByLabel(end, { exact: true }).fill(after(minutes))
    await press(desk, 'Add problems')
    await press(desk, `Add: ${problem}`)
    await press(desk, 'Done')
    await press(desk, 'Publish')
    await desk.getByRole('heading', { name: title }).waitFor()
    return new URL(desk.url()).pathname
  }

  // Both are late, which costs 20%, until one of them is given an extension.
  const homework = await publish('第1回', 'Doubling', 'Due', 3, desk.getByLabel('Take late work'))
  await aiko.getByRole('link', { name: '第1回' }).waitFor()
  await server.clock.advance(4 * MINUTE)
  await desk.goto(`${course}/gradebook`)
  for (const page of seats) await submit(page, homework, 'Accepted')
  await rowOf(desk, '髙橋 健').getByRole('link', { name: 'Late 80' }).waitFor()
  await ken.goto(`${course}/marks`)
  await rowOf(ken, '第1回').getByText('80 / 100').waitFor()
  await desk.goto(`${homework}/extensions`)
  await press(desk, 'Give an extension')
  await desk.getByPlaceholder('Search by name or username').fill('髙橋')
  await desk.getByRole('option', { name: '髙橋 健' }).click()
  await press(desk, 'Save')
  await rowOf(ken, '第1回').getByText('100 / 100').waitFor()
  await follow(ken.getByRole('main'), 'Ranking')
  await rowOf(ken, '山田 愛子').waitFor()
  expect(await cellsOf(ken, '山田 愛子')).toEqual(['2', expect.stringContaining('山田 愛子'), ''])

  // The exam takes over a second tab, in which her homework is open.
  const exam = await publish('期末試験', 'Twice', 'Ends', 30, desk.getByRole('radio', { name: 'Exam' }))
  const second = await aiko.context().newPage()
  await second.goto(`${homework}/marks`)
  await rowOf(second, 'Counts').getByRole('link').click()
  await second.getByText('my own work').waitFor()
  const oldWork = second.url()
  browser.allow(/status of 40[34]/)
  await aiko.goto(exam)
  await press(aiko, 'Start the exam')
  await second.getByRole('heading', { name: 'You are sitting this exam' }).waitFor()
  for (const path of [oldWork, '/app/feed']) {
    await second.goto(path)
    await second.waitForURL(`**${exam}`)
  }
  await follow(second, 'Twice')
  expect(await editorOf(second).innerText()).not.toContain('my own work')
  await second.close()
  await submit(aiko, exam, 'Submitted')
  await aiko.goto(exam)
  await confirm(aiko, 'Hand in')
  await aiko.getByRole('heading', { name: 'You have handed in' }).waitFor()
  await aiko.goto(`${course}/marks`)
  await rowOf(aiko, '期末試験').getByText('Not released yet').waitFor()

  await desk.goto(`${course}/gradebook`)
  await expect.poll(() => cellsOf(desk, '山田 愛子'), { timeout: 30_000 }).toEqual(['80', '100', '180'])
  await rowOf(desk, '山田 愛子').getByRole('link', { name: '100' }).click()
  await desk.getByText('my own work').waitFor()
  await press(desk, 'Mark or comment: A. Twice')
  await desk.getByLabel('Points').fill('92.5')
  await desk.getByRole('textbox', { name: 'Comment' }).fill('変数名を工夫しましょう')
  await press(desk, 'Save')
  await desk.getByRole('note').getByText('変数名を工夫しましょう').waitFor()
  await expectAccessible(desk)
  await follow(desk, 'Next')
  await desk.getByRole('heading', { name: '髙橋 健' }).waitFor()
  await follow(desk, 'Exam')
  await confirm(desk, 'Release the results', 'Release anyway')
  await rowOf(aiko, '期末試験').getByText('変数名を工夫しましょう').waitFor()
  await rowOf(aiko, 'Total so far').getByText('172.5 / 200').waitFor()

  await desk.goto(`${course}/gradebook`)
  await press(desk, 'Export')
  const [download] = await Promise.all([desk.waitForEvent('download'), press(desk, 'Download')])
  expect((await readFile(await download.path(), 'utf8')).split('\r\n')).toEqual([
    '\ufeffusername,name,class,第1回 (100),期末試験 (100),total (200)',
    '"\t0012",山田 愛子,"\t1-2",80,92.5,172.5',
    '"\t0013",髙橋 健,"\t1-2",100,0,100',
    '',
  ])
  await desk.setViewportSize(PHONE)
  await expectAccessible(desk)
  await expectNoSideScroll(desk)
})
