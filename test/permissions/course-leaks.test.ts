import { expect, test } from 'vitest'
import { insertJudging } from '../../src/modules/judge/submissions/store.ts'
import { storeTry } from '../harness/assignments.ts'
import { expectStatus } from '../harness/client.ts'
import { judgeOf } from '../harness/contests.ts'
import { storeAssignment, storeCourse, storeMember } from '../harness/courses.ts'
import { keyOf, sitExam, storeExam } from '../harness/exams.ts'
import { finishWith, publishProblem, storeSubmission, uploadProblem } from '../harness/judge.ts'
import { differences, holding, PACKAGE, PLANTED, walkAs } from '../harness/leaks.ts'
import { requestsFor } from '../harness/route-walk.ts'
import { startTestServer } from '../harness/server.ts'

/** Each test makes several thousand requests. */
const LONG = { timeout: 360_000 }

const SECRETS = {
  ...PLANTED,
  comment: 'planted-in-an-override',
  homework: 'planted-in-earlier-homework',
  practice: 'planted-in-earlier-practice',
  post: 'planted-in-a-post',
  course: 'planted-in-the-course',
  elsewhere: 'planted-in-another-course',
}
const PROBLEM = ['title', 'statement', 'sample']
const EARLIER = ['homework', 'practice', 'post', 'course']
const NO_STUDENTS = ['test', 'solution', 'source', 'comment', 'elsewhere']

/**
 * The exam holds its results. Its A is hidden; its B is public, was homework too, and belongs to another course's
 * teacher. Vic has handed in, Sid is about to sit it, and Pat stays away. The clock stands still, so answers repeat.
 */
async function arrange() {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  const [teacher, outsider] = [await server.signUp('tess', 'setter'), await server.signUp('otto', 'setter')]
  const [assistant, vic, sid, pat] = await Promise.all(['abe', 'vic', 'sid', 'pat'].map((name) => server.signUp(name)))
  const problems = [await uploadProblem(teacher, PACKAGE), await publishProblem(outsider)]
  const course = await storeCourse(server, teacher, { students: [vic, sid, pat], description: SECRETS.course })
  await storeMember(server, course, assistant, 'assistant')
  const homework = await storeAssignment(server, course, [problems[1]])
  const exam = await storeExam(server, course, problems, { holds_results: 1 })
  const other = await storeAssignment(server, await storeCourse(server, outsider, { students: [vic] }), [problems[1]])

  await sitExam(vic, exam)
  const sent = [
    await storeTry(server, exam, vic, 'B', 'AC', { source: SECRETS.source }),
    await storeTry(server, other, vic, 'A', 'AC', { source: SECRETS.elsewhere }),
    await storeTry(server, homework, sid, 'A', 'AC', { source: SECRETS.homework }),
    await storeSubmission(server, sid, problems[1], SECRETS.practice),
  ]
  expectStatus(await vic.post(`/assignments/${exam.id}/exam/hand-in`), 204)
  const override = { points: 1, comment: SECRETS.comment }
  expectStatus(await teacher.put(`/assignments/${homework.id}/marks/${vic.id}/override`, override), 200)
  const post = expectStatus(await sid.post('/posts', { text: SECRETS.post }), 201)
  const sidsKey = await keyOf(server, sid)
  await server.drain()
  const nowMs = server.clock.now()
  server.clock.now = () => nowMs

  const { statements } = expectStatus(await teacher.get(`/problems/${problems[0].id}`), 200)
  const idsOf = (rows) => rows.map(({ id }) => id)
  const requestsAbout = (submissions) =>
    requestsFor(server, {
      after: {
        ...{ courses: [course.id], assignments: idsOf([exam, homework]), submissions: idsOf(submissions) },
        ...{ problems: [...idsOf(problems), 'A', 'B'], files: /(?<=files\/)\w+/.exec(statements[0].html) },
        ...{ marks: idsOf([vic, sid]), users: [sid.id], solvers: ['sid'], posts: [post.id] },
        ...{ samples: [1], versions: [1], students: [vic.id], members: [vic.id] },
      },
      named: { q: ['zanzib'], name: ['secret/1'], problem_id: idsOf(problems), assignment_id: idsOf([exam, homework]) },
      queries: { '/submissions': ['AC', 'WA'].map((verdict) => `?author=anyone&verdict=${verdict}`) },
    })
  return { server, teacher, outsider, assistant, sid, sidsKey, pat, course, exam, problems, sent, requestsAbout }
}

const readsOf = (requests) => requests.filter(({ method }) => method === 'GET')

test('no route gives a student, a sitter, an assistant or another teacher more than is theirs', LONG, async () => {
  const { server, outsider, assistant, sid, sidsKey, pat, exam, problems, sent, requestsAbout } = await arrange()
  const requests = await requestsAbout(sent)
  const body = { assignment_id: exam.id, problem_id: problems[0].id, even_if_unfinished: true, minutes: 5 }
  async function expectSeen(viewers, asked, seen, unseen) {
    const answers = await walkAs(server, viewers, asked, body)
    expect(holding(answers, unseen, SECRETS)).toEqual([])
    expect(seen.filter((kind) => holding(answers, [kind], SECRETS).length === 0)).toEqual([])
  }

  await expectSeen({ sid }, readsOf(requests), EARLIER, [...PROBLEM, ...NO_STUDENTS])
  await sitExam(sid, exam)
  const staying = requests.filter(({ path }) => !path.endsWith('/exam/hand-in'))
  for (const viewer of [{ sid }, { sidsKey }]) await expectSeen(viewer, staying, PROBLEM, [...EARLIER, ...NO_STUDENTS])
  await expectSeen({ assistant }, readsOf(requests), [...PROBLEM, 'source', 'comment'], ['elsewhere', 'practice'])
  await expectSeen({ outsider }, requests, ['elsewhere'], [...PROBLEM, 'source', 'comment', 'homework', 'course'])
  const away = requests.filter(({ path }) => !path.endsWith('/exam/start'))
  await expectSeen({ pat }, away, ['course'], [...PROBLEM, ...NO_STUDENTS, 'homework', 'practice'])
})

test('no route and no event tells of a held verdict, during the exam or after it', LONG, async () => {
  const { server, teacher, outsider, sid, pat, course, exam, requestsAbout } = await arrange()
  const judge = judgeOf(server)
  await sitExam(sid, exam)
  const sent = await storeTry(server, exam, sid, 'B', 'WA')
  const reads = readsOf(await requestsAbout([sent]))
  let number = 1
  async function judgeAgain(verdict) {
    const row = { id: judge.newId(), submission_id: sent.id, number: ++number, problem_version: 1, created_at: 0 }
    await judge.db.transaction((tx) => insertJudging(tx, row))
    await finishWith(server, { judgingId: row.id }, verdict)
    await server.drain()
  }
  async function changedBy(verdict, viewers, asked = reads) {
    await server.drain()
    const before = await walkAs(server, viewers, asked)
    await judgeAgain(verdict)
    return differences(before, await walkAs(server, viewers, asked))
  }

  const topics = [`assignment:${exam.id}`, `course:${course.id}`, `course-staff:${course.id}`, `submission:${sent.id}`]
  const streams = await Promise.all([sid, pat].map((person) => person.live(...topics)))
  expect(await changedBy('AC', { sid })).toEqual([])
  expectStatus(await sid.post(`/assignments/${exam.id}/exam/hand-in`), 204)
  expect(await changedBy('WA', { sid, outsider })).toEqual([])
  await judge.db.transaction((tx) => judge.courseTopics.assignment.publishOnCommit(tx, exam.id, { kind: 'last' }))
  for (const { events } of streams) await expect.poll(() => events.at(-1)?.data.kind).toBe('last')
  expect(streams[1].events).toHaveLength(1)
  expect(JSON.stringify(streams[0].events)).not.toMatch(/"(AC|WA|marks|work)"/)

  // The same comparison does notice a verdict once it is released.
  expectStatus(await teacher.post(`/assignments/${exam.id}/exam/release-results`, { even_if_unfinished: true }), 204)
  expect(await changedBy('AC', { sid }, [{ method: 'GET', path: `/submissions/${sent.id}` }])).toHaveLength(1)
})
