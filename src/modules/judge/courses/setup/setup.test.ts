import { expect } from 'vitest'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeOf } from '../../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { test } from '../../../../../test/harness/server.ts'
import { selectAssignmentProblems } from '../store.ts'
import { shiftingBy } from './shift-days.ts'
import { selectAssignments, selectSittings } from './store.ts'

test('a shift keeps the time of day across a change to summer time', () => {
  const shift = (days, zone, time) => new Date(shiftingBy(days, zone)(Date.parse(time))).toISOString()
  expect(shift(182, 'America/New_York', '2027-01-10T23:59:00-05:00')).toBe('2027-07-12T03:59:00.000Z')
  expect(shift(-182, 'Europe/London', '2027-07-11T09:00:00+01:00')).toBe('2027-01-10T09:00:00.000Z')
  expect(shift(7, 'Asia/Kolkata', '2027-01-10T00:00:00Z')).toBe('2027-01-17T00:00:00.000Z')
})

test('an archived course can be read and not changed, until it is restored', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  expect((await ann.post('/courses', { title: 'Logic', languages: ['cobol'] })).body.errors[0].field).toBe(
    'languages.0',
  )
  const path = `/courses/${(await ann.post('/courses', { title: 'Logic', languages: ['c', 'c'] })).body.id}`
  const changed = await ann.patch(path, { shows_ranking: false, description: '*Hi*' })
  expect(changed.body).toMatchObject({ languages: ['c'], shows_ranking: false, my_role: 'teacher' })
  const { code } = (await ann.post(`${path}/join-code`)).body
  expectStatus(await ann.post(`${path}/archive`), 200)
  const refused = [
    await ann.patch(path, { term: 'Spring' }),
    await ann.post(`${path}/classes`, { name: 'A' }),
    await ann.post(`${path}/announcements`, { title: 'Hello' }),
    await ann.post(`${path}/invitations`, { username: 'ben' }),
    await ann.post(`${path}/join-code`),
  ]
  expect(refused.map((reply) => reply.body.code)).toEqual(refused.map(() => 'course_archived'))
  expect((await ben.post('/courses/join', { code })).status).toBe(404)
  expect((await ann.get('/courses?archived=false')).body.items).toEqual([])
  expect((await ann.get('/courses?archived=true')).body.items).toHaveLength(1)
  await ann.post(`${path}/restore`)
  expect((await ann.patch(path, { languages: null })).body).toMatchObject({ languages: null, archived_at: null })
})

test('a copy has shifted drafts, no people and no hidden problem of another; only a course without work is deleted', async ({
  server,
}) => {
  const [root, ann, ben] = [
    await server.signUp('root', 'admin'),
    await server.signUp('ann', 'setter'),
    await server.signUp('ben'),
  ]
  await root.post('/admin/demo')
  const [sample] = (await root.get('/courses')).body.items
  expect((await root.get(`/courses/${sample.id}`)).body).toMatchObject({ title: 'Sample course', student_count: 3 })

  const { db } = judgeOf(server)
  const [open, hidden] = (await ann.get('/problems')).body.items
  const course = await storeCourse(server, ann, { students: [ben], join_code: 'ABCD', languages: '["c"]' })
  const path = `/courses/${course.id}`
  const exam = await storeAssignment(server, course, [hidden, open], {
    is_exam: 1,
    holds_results: 1,
    results_released_at: 1,
  })
  const { id: class_id } = (await ann.post(`${path}/classes`, { name: 'A' })).body
  await db.transaction(async (tx) => {
    await tx
      .insertInto('exam_sittings')
      .values({ assignment_id: exam.id, class_id, opens_at: DAY, due_at: 2 * DAY })
      .execute()
    await tx.updateTable('problems').set({ visibility: 'hidden' }).where('id', '=', hidden.id).execute()
  })

  expect((await ann.post(`${path}/copy`, { title: 'Again', shift_days: 7, time_zone: 'Mars' })).status).toBe(422)
  const { course: copy, left_out } = (await ann.post(`${path}/copy`, { title: 'Again', shift_days: 7 })).body
  expect(copy).toMatchObject({ student_count: 0, languages: ['c'], my_role: 'teacher' })
  expect(left_out).toEqual([{ assignment: 'Week 1', labels: ['A'] }])
  const [draft] = await selectAssignments(db.primary, copy.id)
  expect(draft).toMatchObject({ is_published: 0, is_exam: 1, results_released_at: null, due_at: exam.due_at + 7 * DAY })
  expect(await selectAssignmentProblems(db.primary, draft.id)).toMatchObject([{ problem_id: open.id, is_borrowed: 1 }])
  const [copiedClass] = (await ann.get(`/courses/${copy.id}/classes`)).body.items
  expect(await selectSittings(db.primary, draft.id)).toMatchObject([{ class_id: copiedClass.id, opens_at: 8 * DAY }])

  await storeTry(server, exam, ben, 'B', 'AC')
  expect((await ann.delete(path)).body.code).toBe('course_has_work')
  expectStatus(await ann.delete(`/courses/${copy.id}`), 204)
  expect((await root.get('/courses?all=true')).body.items.map(({ id }) => id)).toEqual([course.id, sample.id])
})
