import { expect } from 'vitest'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { MINUTE } from '../../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { sitExam } from '../../../../../test/harness/exams.ts'
import { publishProblem, uploadProblem } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'

const faultOf = ({ body }) => (body.errors ? `${body.errors[0].field} ${body.errors[0].code}` : body.code)
const titlesOf = async (person, path) => expectStatus(await person.get(path), 200).items.map(({ title }) => title)

test('a teacher makes, publishes, changes and deletes an assignment, and nothing is half made', async ({ server }) => {
  const [tess, otto, ann] = [
    await server.signUp('tess', 'setter'),
    await server.signUp('otto', 'setter'),
    await server.signUp('ann'),
  ]
  const own = await uploadProblem(tess)
  const lent = await publishProblem(otto, { 'problem.yaml': 'name: Lent\n' })
  const foreign = await uploadProblem(otto, { 'problem.yaml': 'name: Foreign\n' })
  const course = await storeCourse(server, tess, { students: [ann], languages: '["c"]' })
  const list = `/courses/${course.id}/assignments`
  const at = (minutes) => new Date(server.clock.now() + minutes * MINUTE).toISOString()
  const create = (changes) => tess.post(list, { title: 'Loops', opens_at: at(1), due_at: at(9), ...changes })
  const placed = (...problems) => ({ problems: problems.map(({ id }) => ({ problem_id: id })) })

  expect(faultOf(await create({ due_at: at(1) }))).toBe('due_at due_before_opening')
  expect(faultOf(await create({ is_exam: true, late_minutes: 5 }))).toBe('late_minutes exam_never_late')
  expect(faultOf(await create({ languages: ['cobol'] }))).toBe('languages.0 no_such_language')
  expect(faultOf(await create({ is_published: true }))).toBe('problems assignment_needs_problem')
  expect(faultOf(await create(placed(own, foreign)))).toBe('problems.1.problem_id problem_not_found')
  expect(faultOf(await create(placed(own, own)))).toBe('problems.1.problem_id problem_repeated')
  expect(await titlesOf(tess, list)).toEqual([])

  const made = expectStatus(await create(placed(own, lent)), 201)
  const base = `/assignments/${made.id}`
  expect(made).toMatchObject({ is_published: false, problem_count: 2, allowed_languages: ['c'], holds_results: false })
  expect([await titlesOf(ann, list), (await ann.get(base)).status]).toEqual([[], 404])
  expect(faultOf(await tess.delete(`/problems/${own.id}`))).toBe('problem_in_assignment')
  for (const is_published of [true, false, true]) expectStatus(await tess.patch(base, { is_published }), 200)
  await server.drain()
  expect((await ann.get('/notifications')).body.items).toMatchObject([{ values: { title: 'Loops' } }])

  // Before the opening, nothing tells of the problems.
  expect((await ann.get(base)).body).toMatchObject({ phase: 'upcoming', problem_count: null, are_problems_open: false })
  expect(await titlesOf(ann, `${base}/problems`)).toEqual([])
  for (const label of ['A', 'Z'])
    expect(faultOf(await ann.get(`${base}/problems/${label}`))).toBe('assignment_not_open')
  const sample = `/problems/${own.id}/samples/1/input`
  expect((await ann.get(sample)).status).toBe(404)
  server.clock.advance(MINUTE)
  expect([(await ann.get(sample)).status, (await otto.get(sample)).status]).toEqual([200, 404])
  expect((await ann.get(`${base}/problems/a`)).body).toMatchObject({ weight: 100, problem: { slug: own.id } })

  const before = (await tess.get(`${base}/setup`)).body.problems
  const after = expectStatus(await tess.put(`${base}/problems`, placed(lent, own)), 200).problems
  expect(after).toMatchObject([
    { id: before[1].id, label: 'A' },
    { id: before[0].id, label: 'B' },
  ])
  await otto.patch(`/problems/${lent.id}`, { visibility: 'hidden' })
  const restoring = { problems: [{ problem_id: lent.id, restores: true }, { problem_id: own.id }] }
  expect((await tess.put(`${base}/problems`, restoring)).body.problems[0]).toMatchObject({
    is_recalled: true,
    title: '',
  })
  expect(await titlesOf(ann, `${base}/problems`)).toEqual([null, own.title])

  await storeTry(server, { id: made.id, problems: after }, ann, 'B', 'AC')
  expect((await ann.get(list)).body.items).toMatchObject([{ my_progress: { solved_count: 1 }, submitter_count: null }])
  expect((await tess.get(list)).body.items).toMatchObject([{ my_progress: null, submitter_count: 1 }])
  expect(faultOf(await tess.put(`${base}/problems`, placed(lent)))).toBe('assignment_problem_has_work')
  expect(faultOf(await tess.patch(base, { is_exam: true }))).toBe('is_exam fixed_by_work')
  expect(faultOf(await tess.delete(base))).toBe('assignment_has_work')

  const exam = expectStatus(await create({ is_exam: true, is_published: true, opens_at: at(0), ...placed(own) }), 201)
  expect(exam.are_results_held).toBe(true)
  await sitExam(ann, exam)
  expect((await ann.get(list)).status).toBe(403)
  expectStatus(await tess.delete(`/assignments/${exam.id}`), 204)
  expect(await titlesOf(ann, list)).toEqual(['Loops'])
})

test("what is due follows each student's own deadline, and closed homework loses a problem that is hidden", async ({
  server,
}) => {
  const [tess, ann, ben] = [
    await server.signUp('tess', 'setter'),
    await server.signUp('ann'),
    await server.signUp('ben'),
  ]
  const problem = await publishProblem(tess)
  const course = await storeCourse(server, tess, { students: [ann, ben] })
  const now = server.clock.now()
  const due = (title, days, columns) =>
    storeAssignment(server, course, [problem], {
      title,
      opens_at: now - 99 * DAY,
      due_at: now + days * DAY,
      ...columns,
    })
  const [past, old] = [await due('Past', -1), await due('Old', -50)]
  await due('Late', -40, { late_minutes: 365 * 24 * 60 })
  await due('Next', 2)
  await due('Draft', 1, { is_published: 0 })
  const extension = (student) => `/assignments/${past.id}/extensions/${student.id}`
  const until = (days) => ({ due_at: new Date(now + days * DAY).toISOString(), note: 'Ill' })

  expect(faultOf(await tess.put(extension(ann), until(-1)))).toBe('due_at extension_not_later')
  expect(faultOf(await tess.put(extension(tess), until(3)))).toBe('course_student_not_found')
  for (const days of [1, 3]) expectStatus(await tess.put(extension(ann), until(days)), 204)
  expect((await tess.get(`/assignments/${past.id}/extensions`)).body.items).toMatchObject([
    { name: 'ann', ...until(3) },
  ])
  expect(await titlesOf(ben, '/assignments')).toEqual(['Late', 'Next'])
  const first = (await ann.get('/assignments?limit=2')).body
  const second = (await ann.get(`/assignments?cursor=${first.next_cursor}`)).body
  expect([...first.items, ...second.items]).toMatchObject([
    { title: 'Late', phase: 'late' },
    { title: 'Next', phase: 'open' },
    { title: 'Past', phase: 'open', my_terms: { is_extended: true } },
  ])

  await tess.patch(`/problems/${problem.id}`, { visibility: 'hidden' })
  const statusIn = async ({ id }) => (await ben.get(`/assignments/${id}/problems/A`)).status
  expect([await statusIn(old), await statusIn(past)]).toEqual([404, 200])
  await tess.put(`/assignments/${old.id}/problems`, { problems: [{ problem_id: problem.id, restores: true }] })
  expect(await statusIn(old)).toBe(200)

  expectStatus(await tess.delete(extension(ann)), 204)
  expect(await titlesOf(ann, '/assignments')).toEqual(['Late', 'Next'])
})
