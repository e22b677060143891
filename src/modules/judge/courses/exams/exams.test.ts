import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeOf, MINUTE } from '../../../../../test/harness/contests.ts'
import { storeCourse, storeMember } from '../../../../../test/harness/courses.ts'
import { keyOf, sitExam, storeExam } from '../../../../../test/harness/exams.ts'
import { publishProblem, RIGHT } from '../../../../../test/harness/judge.ts'
import { startTestServer, test } from '../../../../../test/harness/server.ts'
import { toTime } from '../../../../contracts/common.ts'

async function arrange(server, columns, problems = async () => []) {
  const [tess, ann, ben] = [
    await server.signUp('tess', 'setter'),
    await server.signUp('ann'),
    await server.signUp('ben'),
  ]
  const course = await storeCourse(server, tess, { students: [ann, ben] })
  const exam = await storeExam(server, course, await problems(tess), columns)
  const path = `/assignments/${exam.id}/exam`
  const deed = (student, name) => tess.post(`${path}/students/${student.id}/${name}`)
  const extend = async (student, minutes) =>
    expectStatus(await tess.put(`${path}/students/${student.id}/extra-time`, { minutes }), 204)
  return { tess, ann, ben, course, exam, path, deed, extend }
}

const confinementOf = async (person, headers) => expectStatus(await person.get('/me', headers), 200).confinement
const answerOf = async (request) => request.then(({ status, body }) => body.code ?? status)
const RULES = { address_ranges: [], is_one_device: false, holds_results: false }

test('starting confines every login, key and open stream until the clock alone ends it', async ({ server }) => {
  const { tess, ann, ben, course, exam, path, extend } = await arrange(server)
  const [phone, key] = [await server.logIn('ann'), await keyOf(server, ann)]
  const stream = await phone.live(`course:${course.id}`, `assignment:${exam.id}`)
  expect([await answerOf(key.post(`${path}/start`)), await answerOf(tess.post(`${path}/start`))]).toEqual([
    'forbidden',
    'forbidden',
  ])
  await Promise.all([sitExam(ann, exam), sitExam(phone, exam)])
  await expect.poll(() => stream.confinements).toEqual([null, `exam:${exam.id}`])

  const feedStatuses = async (...people) => Promise.all(people.map(async (each) => (await each.get('/feed')).status))
  expect(await feedStatuses(ann, phone, key, ben)).toEqual([403, 403, 403, 200])
  const change = { current_password: ann.password, new_password: 'another good password' }
  expect((await ann.put('/me/password', change)).status).toBe(403)
  expectStatus(await server.guest.post('/auth/logout', { refresh_token: ann.session.refresh_token }), 204)
  expect((await server.logIn('ann')).session.user.confinement).toBe(`exam:${exam.id}`)

  judgeOf(server).courseTopics.members.publish(course.id, { kind: 'announcements' })
  await extend(ann, 2)
  await expect.poll(() => stream.events).toEqual([{ topic: `assignment:${exam.id}`, data: { kind: 'exam' } }])
  await server.stopJobs()
  server.clock.advance(11 * MINUTE)
  expect(await feedStatuses(phone, key)).toEqual([403, 403])
  server.clock.advance(MINUTE)
  expect(await feedStatuses(phone, key)).toEqual([200, 200])
  expect((await tess.get(`${path}/setup`)).body.counts).toMatchObject({ time_up: 1, absent: 1, sitting: 0 })

  await extend(ann, 4)
  expect(await confinementOf(key)).toBe(null)
  await sitExam(phone, exam)
  await extend(ann, 0)
  expect(await confinementOf(key)).toBe(null)
})

test('work is taken only while sitting, and only the staff undo a handing in', async ({ server }) => {
  const { tess, ann, course, exam, path, deed } = await arrange(server, {}, async (tess) => [
    await publishProblem(tess),
  ])
  await server.stopJobs()
  const work = {
    assignment_id: exam.id,
    problem_id: exam.problems[0].problem_id,
    language: 'javascript',
    source: RIGHT,
  }
  const isTaken = async () => (await ann.post('/submissions', work)).status === 202
  expect([await isTaken(), await answerOf(ann.post(`${path}/hand-in`))]).toEqual([false, 'exam_not_sitting'])
  await sitExam(ann, exam)
  expect(await isTaken()).toBe(true)
  const second = await storeExam(server, course, [])
  expect(await answerOf(ann.post(`/assignments/${second.id}/exam/start`))).toBe('assignment_not_found')
  for (const _ of [1, 2]) expectStatus(await ann.post(`${path}/hand-in`), 204)
  expect([await confinementOf(ann), await isTaken()]).toEqual([null, false])
  expect(await answerOf(ann.post(`${path}/start`))).toBe('exam_handed_in')

  expectStatus(await deed(ann, 'reopen'), 204)
  expect(await confinementOf(ann)).toBe(null)
  await sitExam(ann, exam)
  const listed = async (query) => expectStatus(await tess.get(`${path}/students?${query}`), 200)
  expect((await listed('state=sitting')).items).toMatchObject([
    { name: 'ann', submission_count: 1, address: '127.0.0.1' },
  ])
  expect((await listed(`cursor=${(await listed('limit=1')).next_cursor}`)).items).toHaveLength(1)
  expect((await listed('q=BE')).items).toMatchObject([{ name: 'ben', state: 'open' }])
  expectStatus(await deed(ann, 'hand-in'), 204)
  expect([await confinementOf(ann), await answerOf(deed(tess, 'hand-in'))]).toEqual([null, 'user_not_found'])
  server.clock.advance(10 * MINUTE)
  expect(await answerOf(deed(ann, 'reopen'))).toBe('exam_time_over')
})

test('a class sits at its own time, which moves a running exam, and a release warns until all have finished', async ({
  server,
}) => {
  const { tess, ben, course, exam, path } = await arrange(server, { holds_results: 1 })
  const { db, newId } = judgeOf(server)
  const [class_id, cat] = [newId(), await server.signUp('cat')]
  await db.transaction((tx) =>
    tx.insertInto('course_classes').values({ id: class_id, course_id: course.id, name: 'B' }).execute(),
  )
  await storeMember(server, course, cat, 'student', { class_id })
  const at = (minutes) => toTime(exam.due_at + minutes * MINUTE)
  const put = (from, to, id = class_id) =>
    tess.put(`${path}/sittings`, { sittings: [{ class_id: id, opens_at: at(from), ends_at: at(to) }] })
  expect((await put(1, 1)).body.errors[0].field).toBe('sittings.0.ends_at')
  expect((await put(1, 2, course.id)).body.errors[0].field).toBe('sittings.0.class_id')
  expectStatus(await put(0, 2), 204)
  expect(await answerOf(cat.post(`${path}/start`))).toBe('exam_not_open')
  await sitExam(ben, exam)
  await db.transaction((tx) =>
    tx.updateTable('course_members').set({ class_id }).where('user_id', '=', ben.id).execute(),
  )

  server.clock.advance(10 * MINUTE)
  expect(await answerOf(ben.post(`${path}/start`))).toBe('exam_not_open')
  await sitExam(cat, exam)
  expectStatus(await put(2, 3), 204)
  expect((await cat.get(path)).body.my_sitting.state).toBe('upcoming')
  expectStatus(await put(0, 2), 204)
  await sitExam(cat, exam)
  expectStatus(await put(0, 4), 204)
  server.clock.advance(3 * MINUTE)
  expect((await cat.get(path)).body.my_sitting).toMatchObject({ state: 'sitting', ends_at: at(4) })

  const release = (what, body = {}) => answerOf(tess.post(`${path}/release-${what}`, body))
  expect([await release('problems'), await release('results')]).toEqual(['exam_unfinished', 'exam_unfinished'])
  expect(await release('results', { even_if_unfinished: true })).toBe(204)
  expectStatus(await cat.post(`${path}/hand-in`), 204)
  expect(await release('problems')).toBe(204)
  const released = { results_released_at: expect.any(String), problems_released_at: expect.any(String) }
  expect((await ben.get(path)).body).toMatchObject(released)
  expectStatus(await tess.post(`${path}/hide-problems`), 204)
  expect((await ben.get(path)).body.problems_released_at).toBe(null)
})

test('an exam is open only from its ranges, whatever a client adds to the header', async () => {
  const server = await startTestServer({ TOKIBA_TRUST_PROXY: '127.0.0.1' })
  const { tess, ann, exam, path } = await arrange(server)
  const allow = (...address_ranges) => tess.put(`${path}/rules`, { ...RULES, address_ranges })
  const refused = await allow('192.0.2.0/24', '10.1', '010.0.0.1', '192.0.2.0/33', 'lab', '', '2001:db8::/129')
  expect(refused.body.errors.map(({ limit }) => limit)).toEqual([2, 3, 4, 5, 6, 7])
  expectStatus(await allow('192.0.2.0/25', '2001:db8:1::/48', '::ffff:198.51.100.7'), 204)

  const from = (addresses) => ({ 'x-forwarded-for': addresses })
  const home = from('192.0.2.128')
  expect((await ann.get(path, home)).body.is_my_address_allowed).toBe(false)
  expect(await answerOf(ann.post(`${path}/start`, undefined, home))).toBe('address_not_allowed')
  expect(await confinementOf(ann, home)).toBe(null)
  const atHome = await server.as({ ...ann.headers, ...home }).live(`assignment:${exam.id}`)
  await sitExam(ann, exam, from('192.0.2.127'))
  await atHome.ended

  const inside = ['192.0.2.1', '::ffff:192.0.2.1', '2001:db8:1:5::9', '198.51.100.7']
  const outside = ['192.0.2.128', '2001:db8:2::9', '198.51.100.8', '192.0.2.1, 203.0.113.5', 'unknown']
  for (const address of [...inside, ...outside]) {
    expect((await ann.get(path, from(address))).status, address).toBe(inside.includes(address) ? 200 : 403)
  }
  const login = server.guest.post('/auth/login', { username: 'ann', password: ann.password }, home)
  expect(await answerOf(login)).toBe('address_not_allowed')
  expectStatus(await allow('192.0.2.128'), 204)
  expectStatus(await ann.post(`${path}/hand-in`, undefined, home), 204)
  expect(await confinementOf(ann)).toBe(null)
})

test('one device holds until the staff release it, and nothing of it outlasts the exam', async ({ server }) => {
  const { tess, ann, ben, exam, path, deed } = await arrange(server, { is_one_device: 1 })
  const [phone, key] = [await server.logIn('ann'), await keyOf(server, ann)]
  const laptop = await sitExam(ann, exam)
  const logIn = (headers) => server.guest.post('/auth/login', { username: 'ann', password: ann.password }, headers)
  const answers = [ann.get(path, laptop), logIn(laptop), phone.get(path), key.get(path, laptop), logIn()]
  expect(await Promise.all(answers.map(answerOf))).toEqual([200, 200, ...Array(3).fill('bound_elsewhere')])
  expect((await tess.get(`${path}/students?q=ann`)).body.items[0].has_device).toBe(true)

  expect(await answerOf(deed(ben, 'release-device'))).toBe('exam_student_not_sitting')
  expect(await confinementOf(ben)).toBe(null)
  expectStatus(await deed(ann, 'release-device'), 204)
  expect([(await ann.get(path, laptop)).status, (await key.get(path, laptop)).status]).toEqual([401, 403])
  expect([await answerOf(logIn()), await answerOf(logIn(laptop))]).toEqual([200, 'bound_elsewhere'])

  server.clock.advance(10 * MINUTE)
  expect(await confinementOf(key)).toBe(null)
  const next = await storeExam(server, { id: exam.course_id }, [], { is_one_device: 1 })
  await sitExam(await server.logIn('ann'), next, laptop)
  const bindings = () => judgeOf(server).db.primary.selectFrom('bindings').selectAll().execute()
  expect(await bindings()).toHaveLength(1)
  server.clock.advance(61 * MINUTE)
  await expect.poll(() => server.drain().then(bindings)).toEqual([])
})

test('nobody stays confined to an exam that they can no longer open', async ({ server }) => {
  const { tess, ann, ben, course } = await arrange(server)
  const endings = [
    (exam) => tess.patch(`/assignments/${exam.id}`, { is_published: false }),
    (exam) => tess.patch(`/assignments/${exam.id}`, { due_at: toTime(server.clock.now() - 1) }),
    (exam) => tess.delete(`/assignments/${exam.id}`),
    () => tess.delete(`/courses/${course.id}/members/${ann.id}`),
  ]
  const problem = await publishProblem(tess)
  for (const end of endings) {
    const exam = await storeExam(server, course, [problem])
    await sitExam(ann, exam)
    expect((await end(exam)).status, String(end)).toBeLessThan(300)
    expect(await confinementOf(ann), String(end)).toBe(null)
  }
  await sitExam(ben, await storeExam(server, course, []))
  expect(await answerOf(tess.post(`/courses/${course.id}/archive`))).toBe('course_exam_running')
})
