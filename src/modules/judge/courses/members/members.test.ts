import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { rosterForm } from '../../../../../test/harness/contest-accounts.ts'
import { judgeOf, storeContest, storeStaff } from '../../../../../test/harness/contests.ts'
import { storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { test } from '../../../../../test/harness/server.ts'
import { hashPassword } from '../../../accounts/index.ts'

async function open(server, options) {
  const ann = await server.signUp('ann', 'setter')
  const course = await storeCourse(server, ann, options)
  const path = `/courses/${course.id}`
  const students = async (query = '') => (await ann.get(`${path}/students?limit=100${query}`)).body.items
  const send = (content, tail = '') => ann.post(`${path}/roster${tail}`, rosterForm(content))
  const slips = async () => (await ann.post(`${path}/slips`)).body.slips
  return { ann, course, path, students, send, slips }
}

test('a roster makes accounts in classes, only invites one that exists, and can be sent again', async ({ server }) => {
  const { ann, path, students, send, slips } = await open(server)
  const ben = await server.signUp('ben')
  const file =
    '学籍番号,氏名,クラス,座席,パスワード\n007,山田 太郎,1組,1,\n008,佐藤 花子,２組,1,given-password\nBEN,Ben Oak,2組,2,stolen-account\n'
  const counts = { new: 2, invited: 1, returns: 0, updated: 0, unchanged: 0 }
  expect((await send(file, '/preview')).body).toMatchObject({ counts, new_classes: ['1組', '２組'], fault_count: 0 })
  expect(await students()).toEqual([])

  const faulty = await send(`${file}bad name,Someone,1組,3,\n`)
  expect([faulty.status, faulty.body.errors[0].message]).toEqual([422, expect.stringContaining('Row 5')])
  expect((await ann.get(`${path}/classes`)).body.items).toEqual([])

  expect((await send(file)).body).toEqual(counts)
  expect((await students()).map((each) => [each.username, each.name, each.class.name])).toEqual([
    ['007', '山田 太郎', '1組'],
    ['008', '佐藤 花子', '２組'],
  ])
  const printed = await slips()
  expect(printed.map((slip) => slip.password)).toEqual([expect.any(String), 'given-password'])
  const taro = await server.logIn('007', printed[0].password)
  expect((await taro.get('/me')).body).toMatchObject({ confinement: null, display_name: '007' })
  expect((await taro.get('/courses')).body.items).toMatchObject([{ my_role: 'student', my_class: { name: '1組' } }])

  expect((await server.guest.post('/auth/login', { username: 'ben', password: 'stolen-account' })).status).toBe(401)
  expect((await ben.get(path)).status).toBe(404)
  expect((await ben.get('/courses/invitations')).body.items).toMatchObject([{ title: 'Algorithms', teachers: ['ann'] }])
  expect((await ben.post(`${path}/invitation/accept`)).body.my_class.name).toBe('２組')

  expectStatus(await ann.delete(`${path}/members/${taro.id}`), 204)
  const again = await send(file.replace('２組', '1組'))
  expect(again.body).toEqual({ new: 0, invited: 0, returns: 1, updated: 1, unchanged: 1 })
  expect((await students('&q=花子')).map((each) => each.class.name)).toEqual(['1組'])
  expectStatus(await taro.delete(`${path}/members/${taro.id}`), 204)
  expect((await send(file)).body).toMatchObject({ invited: 1, returns: 0 })
})

test('imported names that differ only by case are two people, in a roster and in the count of guesses', async ({
  server,
}) => {
  const { ann, path, send } = await open(server)
  await server.signUp('Tom')
  const { db, newId } = judgeOf(server)
  const twin = { id: newId(), username: 'tom', isExact: true, displayName: '', role: 'user', details: {} }
  const hash = await hashPassword('small tom')
  await db.transaction((tx) =>
    server.app.accounts.newcomers.add(tx, { ...twin, suspendedAtMs: null, createdAtMs: 0 }, hash),
  )
  const invited = async () =>
    (await ann.get(`${path}/invitations`)).body.items.map((each) => [each.username, each.name])

  await send('username,name\ntom,Small\n')
  expect(await invited()).toEqual([['tom', 'Small']])
  const { faults } = (await send('username\nTom\ntom\nTOM\nnew\nNEW\n', '/preview')).body
  expect(faults.map(({ row, code }) => [row, code])).toEqual([
    [4, 'same_username'],
    [6, 'same_username'],
  ])
  await send('username,name\nTOM,Big\ntom,Small\n')
  expect(await invited()).toEqual([
    ['Tom', 'Big'],
    ['tom', 'Small'],
  ])

  const guess = async () =>
    (await server.guest.post('/auth/login', { username: 'Tom', password: 'wrong guess' })).status
  for (let count = 0; count < 10; count++) expect(await guess()).toBe(401)
  await server.logIn('tom', 'small tom')
  expect(await guess()).toBe(429)
})

test('a roster of names gets usernames, and every student of it hears an announcement once', async ({ server }) => {
  const { ann, path, students, send, slips } = await open(server)
  const file = `name\n${Array.from({ length: 60 }, (_, at) => `Person ${at}`).join('\n')}\n`
  expect((await send(file, '?prefix=cs')).body.new).toBe(60)
  expect((await send(`${file}Latecomer\n`, '?prefix=cs')).body).toMatchObject({ new: 1, unchanged: 60 })
  const first = (await ann.get(`${path}/students?limit=60`)).body
  expect(await students(`&cursor=${first.next_cursor}`)).toMatchObject([{ username: 'cs061', name: 'Latecomer' }])

  const { id, body_html } = (
    await ann.post(`${path}/announcements`, { title: 'Room', body: '**B12**<script>x</script>' })
  ).body
  expect(body_html).toContain('<strong>B12</strong>')
  expect(body_html).not.toContain('<script')
  expectStatus(await ann.put(`${path}/announcements/${id}`, { title: 'Room', body: 'B13' }), 200)
  await server.drain()
  const last = await server.logIn('cs061', (await slips()).at(-1).password)
  expect((await last.get('/notifications')).body.items).toMatchObject([{ values: { title: 'Room' }, path }])
  expect((await ann.get('/notifications')).body.items).toEqual([])
  const other = await storeCourse(server, ann)
  expect((await ann.delete(`/courses/${other.id}/announcements/${id}`)).status).toBe(404)
})

test('a teacher resets only the passwords of plain accounts that their roster made', async ({ server }) => {
  const ben = await server.signUp('ben')
  const { ann, path, students, send, slips } = await open(server, { students: [ben] })
  await send('username\nplain\nsetter\nhelper\njuror\nasked\n')
  const people = {}
  for (const { username, password } of await slips()) people[username] = await server.logIn(username, password)
  const { plain, setter, helper, juror, asked } = people
  const reset = ({ id }, by = ann, at = path) => by.post(`${at}/members/${id}/reset-password`)

  const admin = await server.signUp('root', 'admin')
  expectStatus(await admin.patch(`/admin/users/${setter.id}`, { role: 'setter' }), 200)
  const other = await storeCourse(server, helper, { students: [plain] })
  await helper.post(`/courses/${other.id}/invitations`, { username: 'asked', role: 'assistant' })
  await storeStaff(server, await storeContest(server, ann), juror, 'judge')
  for (const person of [ben, setter, helper, juror, asked, ann])
    expect((await reset(person)).body.code).toBe('course_account_not_yours')
  expect((await reset(plain, helper, `/courses/${other.id}`)).body.code).toBe('course_account_not_yours')
  expect((await students()).filter((each) => each.can_reset_password).map((each) => each.username)).toEqual(['plain'])
  expect((await slips()).map((slip) => slip.username)).toEqual(['plain'])

  expectStatus(await ann.delete(`${path}/members/${setter.id}`), 204)
  expect((await send('username\nsetter\n')).body).toMatchObject({ invited: 1, returns: 0 })

  const key = server.as({ 'x-api-key': (await plain.post('/me/api-keys', { name: 'script' })).body.api_key })
  expect((await key.get('/me')).status).toBe(200)
  const next = await storeCourse(server, ann, { students: [plain] })
  const { password } = (await reset(plain, ann, `/courses/${next.id}`)).body
  expect([(await plain.get('/me')).status, (await key.get('/me')).status]).toEqual([401, 401])
  expect((await admin.get('/admin/audit')).body.items[0].action).toBe('judge.course-reset-password')
  expect(await slips()).toMatchObject([{ password }])

  const back = await server.logIn('plain', password)
  expectStatus(await back.put('/me/password', { current_password: password, new_password: 'my own secret' }), 200)
  expect(await slips()).toEqual([])
})

test('the code admits a student once, gives a leaver the same class, and keeps the removed out', async ({ server }) => {
  const { ann, course, path, students } = await open(server)
  const ben = await server.signUp('ben')
  const [a, b] = [
    (await ann.post(`${path}/classes`, { name: 'A' })).body,
    (await ann.post(`${path}/classes`, { name: 'B' })).body,
  ]
  expect((await ann.post(`${path}/classes`, { name: 'ａ' })).status).toBe(422)
  const old = (await ann.post(`${path}/join-code`)).body.code
  const { code } = (await ann.post(`${path}/join-code`)).body
  const join = (class_id, typed = code) => ben.post('/courses/join', { code: typed, class_id })
  expect((await join(null, old)).body.code).toBe('course_code_wrong')
  expect((await join('elsewhere')).status).toBe(422)
  const replies = await Promise.all([join(a.id), join(a.id, code.toLowerCase().replace(/..../, '$&-'))])
  expect(replies.map((reply) => reply.body.student_count)).toEqual([1, 1])
  expect((await ann.delete(`${path}/classes/${a.id}`)).body.code).toBe('course_class_not_empty')

  expectStatus(await ben.delete(`${path}/members/${ben.id}`), 204)
  expect((await join(b.id)).body.my_class).toEqual(a)
  expectStatus(await ann.post(`${path}/students/move`, { user_ids: [ben.id], class_id: b.id }), 204)
  expect([await students(`&class_id=${b.id}`), await students('&class_id=none')].map((list) => list.length)).toEqual([
    1, 0,
  ])

  const exam = await storeAssignment(server, course, [], { is_exam: 1 })
  expect((await ben.post(`/assignments/${exam.id}/exam/start`)).status).toBeLessThan(300)
  expect((await ben.delete(`${path}/members/${ben.id}`)).status).toBe(403)
  expect((await ann.post(`${path}/archive`)).body.code).toBe('course_exam_running')
  expectStatus(await ann.delete(`${path}/members/${ben.id}`), 204)
  expect((await ben.get('/me')).body.confinement).toBe(null)
  expect((await join(null)).body.code).toBe('course_removed_from')
  await ann.post(`${path}/invitations`, { username: 'ben' })
  expect((await join(a.id)).body.my_class).toEqual(b)
})

test('of two teachers who leave at once, one stays', async ({ server }) => {
  const ben = await server.signUp('ben')
  const { ann, path } = await open(server, { students: [ben] })
  const cho = await server.signUp('cho')
  await ann.post(`${path}/invitations`, { username: 'cho', role: 'assistant' })
  expect((await cho.post(`${path}/invitation/accept`)).body.my_role).toBe('assistant')
  expect((await ann.patch(`${path}/members/${ann.id}`, { role: 'assistant' })).body.code).toBe('course_last_teacher')
  expect((await ann.patch(`${path}/members/${ben.id}`, { role: 'assistant' })).status).toBe(422)
  expectStatus(await ann.patch(`${path}/members/${cho.id}`, { role: 'teacher' }), 204)
  const replies = await Promise.all([ann, cho].map((each) => each.delete(`${path}/members/${each.id}`)))
  expect(replies.map((reply) => reply.status).toSorted()).toEqual([204, 409])
})

test('guessing codes stops the guesser, and nobody beside them', async ({ server }) => {
  await open(server, { join_code: 'ABCDEFGHJKMN' })
  const [ben, cho] = [await server.signUp('ben'), await server.signUp('cho')]
  for (let guess = 0; guess < 20; guess++)
    expect((await ben.post('/courses/join', { code: `G${guess}` })).status).toBe(404)
  expect((await ben.post('/courses/join/preview', { code: 'ABCDEFGHJKMN' })).status).toBe(429)
  expect((await cho.post('/courses/join', { code: 'ABCDEFGHJKMN' })).status).toBe(200)
})
