import { parse } from 'csv-parse/sync'
import { expect, vi } from 'vitest'
import { fromBufferPromise } from 'yauzl'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeOf, MINUTE } from '../../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse, storeMember } from '../../../../../test/harness/courses.ts'
import { importProblem } from '../../../../../test/harness/judge.ts'
import { SCORED } from '../../../../../test/harness/packages.ts'
import { test } from '../../../../../test/harness/server.ts'
import { keepAsText } from '../../../../platform/tabular/write-csv.ts'
import { createNamer } from './file-names.ts'

const read = async (person, path) => expectStatus(await person.get(path), 200)
const change = (server, work) => judgeOf(server).db.transaction(work)

async function setUp(server, columns = {}) {
  const [teacher, aiko, ben] = [await server.signUp('teacher'), await server.signUp('0012'), await server.signUp('s2')]
  const course = await storeCourse(server, teacher, { title: 'アルゴリズム' })
  const group = { id: judgeOf(server).newId(), course_id: course.id, name: '1-2' }
  await change(server, (tx) => tx.insertInto('course_classes').values(group).execute())
  await storeMember(server, course, aiko, 'student', { name: '山田 愛子', class_id: group.id })
  await storeMember(server, course, ben, 'student', { name: '=cmd|../Ben' })
  const problem = await importProblem(server, SCORED)
  const assignment = await storeAssignment(server, course, [problem], columns)
  return { teacher, aiko, ben, course, group, problem, assignment, marks: `/assignments/${assignment.id}/marks` }
}

test('the best try after its penalty counts, to the millisecond, and an override replaces it', async ({ server }) => {
  const late = { late_minutes: 3 * 24 * 60, late_penalty_percent: 10, late_penalty_per: 'day' }
  const { teacher, aiko, ben, course, assignment, marks } = await setUp(server, late)
  const due = assignment.due_at
  await storeTry(server, assignment, aiko, 'A', 'WA', { at: due - 1, score: 85 })
  for (const at of [due, due + DAY - 1, due + DAY, due + 3 * DAY])
    await storeTry(server, assignment, aiko, 'A', 'AC', { at })
  const { mark, problems } = await read(aiko, `${marks}/me`)
  expect(problems[0].tries.map(({ points }) => points)).toEqual([0, 80, 90, 90, 85])
  expect(mark).toMatchObject({ points: 90, is_late: true, try_count: 5, is_pending: false })

  const [path, problem_id] = [`${marks}/${aiko.id}/override`, problems[0].id]
  for (const [field, wrong] of Object.entries({ points: 100.01, comment: ' ', problem_id: assignment.id })) {
    const { errors } = expectStatus(await teacher.put(path, { points: 1, comment: 'x', [field]: wrong }), 422)
    expect(errors[0].field).toBe(field)
  }
  expectStatus(await teacher.put(`${marks}/${teacher.id}/override`, { points: 1, comment: 'x' }), 404)
  expectStatus(await teacher.put(path, { problem_id, points: 95.5, comment: 'Neat' }), 200)
  const whole = expectStatus(await teacher.put(path, { points: 50, comment: 'No report' }), 200)
  expect(whole.mark).toMatchObject({ points: 50, earned_points: 95.5 })
  const own = await read(aiko, `/courses/${course.id}/marks`)
  expect(own).toMatchObject({ points: 50, items: [{ mark: { comments: ['No report', 'Neat'] } }] })
  expect((await read(aiko, '/notifications')).items[0].kind).toBe('judge.course-marked')
  expect((await read(ben, `/courses/${course.id}/marks`)).points).toBe(0)
  expect(expectStatus(await teacher.delete(path), 200).mark).toMatchObject({ points: 95.5, override: null })
  const root = await server.signUp('root', 'admin')
  const readLog = async () => (await read(root, '/admin/audit')).items
  expect((await readLog()).map(({ reason }) => reason)).toEqual(['No report', 'No report', 'Neat'])

  // A comment alone leaves the points to later tries. Only the staff are told who comes next.
  const remark = { problem_id, points: null, comment: 'Try again' }
  expectStatus(await teacher.put(`${marks}/${ben.id}/override`, { ...remark, points: 5 }), 200)
  const commented = expectStatus(await teacher.put(`${marks}/${ben.id}/override`, remark), 200)
  const deeds = (await readLog()).slice(0, 2).map(({ action }) => action)
  expect(deeds).toEqual(['judge.course-comment-work', 'judge.course-restore-mark'])
  expect(commented).toMatchObject({ previous: { id: aiko.id }, next: null, mark: { points: 0 } })
  await storeTry(server, assignment, ben, 'A', 'AC', { at: due - 1 })
  expect(await read(ben, `${marks}/me`)).toMatchObject({
    previous: null,
    problems: [{ points: 100, is_overridden: false, override: { points: null, comment: 'Try again' } }],
  })

  const usernamesFor = async (person) =>
    (await read(person, `/courses/${course.id}/ranking`)).items.map(({ username }) => username)
  expect([await usernamesFor(teacher), await usernamesFor(ben)]).toEqual([
    ['s2', '0012'],
    ['s2', null],
  ])

  await change(server, (tx) => tx.updateTable('courses').set({ archived_at: 1 }).execute())
  expect((await teacher.put(path, { points: 1, comment: 'x' })).body.code).toBe('course_archived')
})

test('a held result changes nothing that a student can read or hear, nor does what has not opened', async ({
  server,
}) => {
  const { teacher, aiko, course, problem, assignment, marks } = await setUp(server, { holds_results: 1 })
  const later = await storeAssignment(server, course, [problem], { opens_at: server.clock.now() + MINUTE })
  const exam = await storeAssignment(server, course, [problem], { is_exam: 1 })
  const paths = [`${marks}/me`, `/courses/${course.id}/marks`, `/courses/${course.id}/ranking`, '/notifications']
  const readAll = () => Promise.all(paths.map((path) => read(aiko, path)))
  const before = await readAll()
  expect(before[1].items.map(({ withheld, mark }) => [withheld, mark])).toEqual([
    ['held', null],
    ['upcoming', null],
    ['upcoming', null],
  ])
  expect((await read(aiko, `/assignments/${later.id}/marks/me`)).problems).toEqual([])

  const stream = await aiko.live(`course:${course.id}`)
  await storeTry(server, assignment, aiko, 'A', 'AC')
  expectStatus(await teacher.put(`${marks}/${aiko.id}/override`, { points: 70, comment: 'Held' }), 200)
  expect(await readAll()).toEqual(before)
  await change(server, (tx) => judgeOf(server).courseTopics.members.publishOnCommit(tx, course.id, { kind: 'course' }))
  await vi.waitFor(() => expect(JSON.stringify(stream.events)).toContain('"kind":"course"'))
  expect(JSON.stringify(stream.events)).not.toContain('marks')
  await stream.close()
  expect((await read(teacher, `/courses/${course.id}/gradebook`)).items[0].total.points).toBe(70)

  await storeTry(server, exam, aiko, 'A', 'AC')
  expect((await read(aiko, `/assignments/${exam.id}/marks/me`)).problems).toMatchObject([{ title: null, points: 100 }])
  await change(server, (tx) => tx.updateTable('assignments').set({ results_released_at: 1 }).execute())
  expect((await read(aiko, `/courses/${course.id}/ranking`)).me.points).toBe(70)
})

test('the ranking tells a student only what the teacher chose', async ({ server }) => {
  const { teacher, aiko, ben, course, group, assignment } = await setUp(server)
  await storeTry(server, assignment, aiko, 'A', 'AC')
  const path = `/courses/${course.id}/ranking`
  const first = await read(ben, `${path}?limit=1`)
  expect(first.items).toEqual([
    { position: 0, rank: 1, name: '山田 愛子', username: null, class_name: '1-2', points: null, is_me: false },
  ])
  expect(first).toMatchObject({ total_count: 2, next_cursor: '1', me: { rank: 2, points: 0 } })
  expectStatus(await teacher.put(`${path}/settings`, { shows_points: true, is_by_class: false }), 200)
  expect((await read(ben, path)).items[0].points).toBe(100)
  expectStatus(await teacher.put(`${path}/settings`, { shows_points: true, is_by_class: true }), 200)
  expect(await read(ben, path)).toMatchObject({ items: [{ rank: 1, is_me: true }], classes: [] })
  expectStatus(await ben.get(`${path}?class_id=${group.id}`), 422)
  expect((await read(teacher, path)).total_count).toBe(2)
})

test('the gradebook is paged and searched, and its exports keep names as text and inside their folder', async ({
  server,
}) => {
  const { teacher, aiko, ben, course, group, assignment, marks } = await setUp(server, { title: '第1回' })
  await storeTry(server, assignment, aiko, 'A', 'AC', { source: 'print("正解")', language: 'python' })
  await storeTry(server, assignment, aiko, 'A', 'WA')
  await storeTry(server, assignment, ben, 'A')
  const book = `/courses/${course.id}/gradebook`
  const names = async (query) => (await read(teacher, `${book}?${query}`)).items.map(({ student }) => student.username)
  const queries = ['limit=1', 'cursor=1', 'q=愛', `class_id=${group.id}`, 'q=nobody']
  expect(await Promise.all(queries.map(names))).toEqual([['0012'], ['s2'], ['0012'], ['0012'], []])
  expect((await read(teacher, marks)).items[1].marks).toMatchObject([{ points: 0, is_pending: true }])
  await teacher.put(`${marks}/${ben.id}/override`, { points: 2.5, comment: '@SUM(1)' })

  async function download(path) {
    const response = await fetch(`${server.url}/api/v1${path}`, { headers: teacher.headers })
    return Buffer.from(await response.arrayBuffer())
  }
  expect((await download(`${book}.csv`)).toString()).toBe(
    '\ufeffusername,name,class,第1回 (100),total (100)\r\n"\t0012",山田 愛子,"\t1-2",100,100\r\n' +
      "s2,'=cmd|../Ben,,2.5,2.5\r\n",
  )
  expect(parse(await download(`${marks}.csv?detail=problems`), { bom: true })[2].slice(3)).toEqual([
    '0',
    '2.5',
    '',
    "'@SUM(1)",
    '2.5',
  ])

  async function unzip(path) {
    const zip = await fromBufferPromise(await download(path))
    const files = {}
    for await (const entry of zip.eachEntry()) {
      files[entry.fileName] = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray()).toString()
    }
    return files
  }
  const counting = await unzip(`/courses/${course.id}/sources.zip`)
  expect(Object.keys(counting)).toEqual(['index.csv', '第1回/0012 山田 愛子/A.py', '第1回/s2 =cmd_.._Ben/A.js'])
  expect(counting['第1回/0012 山田 愛子/A.py']).toBe('print("正解")')
  const all = await unzip(`/assignments/${assignment.id}/sources.zip?which=all&class_id=${group.id}`)
  expect(
    parse(all['index.csv'], { bom: true, columns: true }).map((row) => [row.file in all, row.file, row.is_counting]),
  ).toEqual([
    [true, '第1回/0012 山田 愛子/A/001-AC.py', 'true'],
    [true, '第1回/0012 山田 愛子/A/002-WA.js', 'false'],
  ])
})

test('names stay apart on any file system, and text stays text in a spreadsheet', () => {
  const names = ['..', 'CON', 'a', 'A', 'a~2', 'x\u202e\\y. ', '字'.repeat(99)]
  expect(names.map(createNamer())).toEqual(['_', '_CON', 'a', 'A~2', 'a~2~2', 'x__y', '字'.repeat(50)])
  for (const text of ['007', '12E3', '３/４', 'mar1', '12345678901234567']) expect(keepAsText(text)).toBe(`\t${text}`)
  for (const text of ['s007', '3年A組', 'Mary', '']) expect(keepAsText(text)).toBe(text)
})

test("the staff get no secret test of an outsider's problem, and no title of one that is recalled", async ({
  server,
}) => {
  const { teacher, aiko, problem, assignment, marks } = await setUp(server)
  const owner = await server.signUp('owner', 'setter')
  const update = (table, columns) => change(server, (tx) => tx.updateTable(table).set(columns).execute())
  const secret = { name: 'secret/overflow', number: 1, isSample: false, verdict: 'WA', timeMs: 1, memoryKb: 1 }
  const tests = [{ ...secret, reason: null, message: '', checkerMessage: 'Expected 42' }]
  await storeTry(server, assignment, aiko, 'A', 'WA', { tests, timeMs: 1, memoryKb: 1 })
  const [{ id }] = (await read(teacher, `/assignments/${assignment.id}/submissions`)).items
  const told = async () => (await read(teacher, `/submissions/${id}`)).tests.map((each) => each.checker_message)

  await update('problems', { owner_id: owner.id, visibility: 'hidden' })
  expect(await told()).toEqual([null])
  await storeMember(server, { id: assignment.course_id }, owner, 'teacher')
  expect(await told()).toEqual(['Expected 42'])

  const readMarks = async () => JSON.stringify([await read(teacher, marks), await read(teacher, `${marks}/${aiko.id}`)])
  expect(await readMarks()).toContain(problem.title)
  await update('assignment_problems', { is_borrowed: 1 })
  expect(await readMarks()).not.toContain(problem.title)
})
