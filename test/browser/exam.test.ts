import { expect } from 'vitest'
import { CLASSROOM_HOST, expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { judgeOf } from '../harness/contests.ts'
import { storeCourse, storeMember } from '../harness/courses.ts'
import { storeExam } from '../harness/exams.ts'
import { publishProblem } from '../harness/judge.ts'
import { test } from '../harness/server.ts'

const press = (place, name) => place.getByRole('button', { name, exact: true }).click()

test('an exam takes over a device that shows the feed, and a proctor follows and steers it', async ({
  server,
  skip,
}) => {
  const [tess, hana] = [await server.signUp('tess', 'setter'), await server.signUp('hana')]
  const course = await storeCourse(server, tess, { students: [await server.signUp('ben')] })
  const { db, newId } = judgeOf(server)
  const classes = ['1組', '2組'].map((name) => ({ id: newId(), course_id: course.id, name }))
  await db.transaction((tx) => tx.insertInto('course_classes').values(classes).execute())
  await storeMember(server, course, hana, 'student', { name: '佐藤 花', class_id: classes[0].id })
  const exam = await storeExam(server, course, [await publishProblem(tess)], { holds_results: 1 })
  await hana.post('/posts', { text: 'My notes on heaps' })

  const browser = await openBrowser(skip, server.url, { host: CLASSROOM_HOST })
  const [desk, laptop, phone] = [
    await browser.newPage(),
    await browser.newPage(),
    await browser.newPage({ viewport: PHONE }),
  ]
  await logIn(desk, tess, `/assignments/${exam.id}/exam`)
  await desk.getByLabel('2組 has its own sitting').check()
  await press(desk, 'Save the sittings')
  await desk.getByText('The sittings are saved').waitFor()
  browser.allow(/status of 422/)
  await desk.getByLabel('Allowed addresses').fill('127.0.0.0/8\nlab')
  await press(desk, 'Save the rules')
  await desk.getByText('Entry 2 is not an IP address').waitFor()
  await desk.getByLabel('Allowed addresses').fill('127.0.0.0/8')
  await press(desk, 'Save the rules')
  await desk.getByText('The rules are saved').waitFor()

  await logIn(phone, hana, '/feed')
  await phone.getByText('My notes on heaps').waitFor()
  await logIn(laptop, hana, `/assignments/${exam.id}`)
  await laptop.getByText('You must stay on a network').waitFor()
  await expectAccessible(laptop)
  // A request that is under way at the start is refused.
  browser.allow(/status of 40[34]/)
  await press(laptop, 'Start the exam')
  await phone.getByRole('heading', { name: 'You are sitting this exam' }).waitFor()
  expect(await phone.getByText('My notes on heaps').count()).toBe(0)
  await expectNoSideScroll(phone)

  await desk.getByText('from 127.0.0.1').waitFor()
  await press(desk, 'Actions for 佐藤 花')
  await desk.getByRole('menuitem', { name: 'Set extra time' }).click()
  await desk.getByLabel('Minutes in all').fill('15')
  await press(desk.getByRole('dialog'), 'Save')
  await laptop.getByText('with 15 extra minutes').waitFor()
  await press(desk, 'Release the problems')
  await desk.getByText('2 students have not finished').waitFor()
  await press(desk.getByRole('dialog'), 'Cancel')
  await expectAccessible(desk)
  await desk.setViewportSize(PHONE)
  await expectNoSideScroll(desk)

  await press(laptop, 'Hand in')
  await press(laptop.getByRole('dialog'), 'Hand in')
  for (const page of [laptop, phone]) await page.getByRole('heading', { name: 'You have handed in' }).waitFor()
  await laptop.getByRole('link', { name: 'Feed' }).click()
  await laptop.getByText('My notes on heaps').waitFor()
})
