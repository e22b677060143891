import { expect } from 'vitest'
import { expectAccessible, expectNoSideScroll, logIn, openBrowser, PHONE } from '../harness/browser.ts'
import { storeCourse } from '../harness/courses.ts'
import { RIGHT, uploadProblem } from '../harness/judge.ts'
import { test } from '../harness/server.ts'
import { editorOf, verdictOf, writeCode } from '../harness/workspace.ts'

const press = (within, name) => within.getByRole('button', { name, exact: true }).click()

test('a teacher sets homework with held results, and a student finds it on the home page and submits', async ({
  server,
  skip,
}) => {
  const browser = await openBrowser(skip, server.url)
  const [tess, ann] = [await server.signUp('tess', 'setter'), await server.signUp('ann')]
  const problem = await uploadProblem(tess)
  const course = await storeCourse(server, tess, { students: [ann], languages: '["javascript"]' })

  const teacher = await browser.newPage()
  await logIn(teacher, tess, `/courses/${course.id}/new-assignment`)
  await teacher.getByLabel('Title').fill('Week 1: loops')
  await teacher.getByLabel('Take late work').check()
  await teacher.getByLabel('Hold results back').check()
  await press(teacher, 'Add problems')
  await press(teacher, `Add: ${problem.title}`)
  await press(teacher, 'Done')
  await expectAccessible(teacher)
  await press(teacher, 'Publish')
  await teacher.getByText('20% off').waitFor()

  const student = await browser.newPage({ viewport: PHONE })
  await logIn(student, ann)
  await student.getByRole('link', { name: 'Week 1: loops', exact: true }).click()
  await student.getByRole('link', { name: problem.title }).click()
  await writeCode(student, RIGHT)
  await press(student, 'Submit')
  await verdictOf(student, 'Submitted').waitFor()
  await expectNoSideScroll(student)

  await teacher.getByRole('link', { name: 'Submissions', exact: true }).last().click()
  await teacher.getByRole('link', { name: 'Accepted' }).waitFor()
  await expectAccessible(teacher)
  await teacher.getByRole('link', { name: 'Settings' }).click()
  await teacher.getByLabel('Hold results back').uncheck()
  await teacher.getByRole('button', { name: 'Save', disabled: false }).click()
  await verdictOf(student, 'Accepted').waitFor()
  expect(await editorOf(student).innerText()).toContain('readFileSync')
})
