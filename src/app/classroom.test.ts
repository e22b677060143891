import { expect } from 'vitest'
import { PASSWORD, personOf } from '../../test/harness/client.ts'
import { storeAssignment, storeCourse } from '../../test/harness/courses.ts'
import { importProblem, RIGHT } from '../../test/harness/judge.ts'
import { BROWSER, shorten } from '../../test/harness/links.ts'
import { startTestServer, test } from '../../test/harness/server.ts'

const STUDENTS = Array.from({ length: 200 }, (_, index) => `student${index}`)

/** All do it at once. A failure shows how many got each status. */
async function everyone(people, status, act) {
  const replies = await Promise.all(people.map((person) => act(person)))
  const counts = {}
  for (const reply of replies) counts[reply.status] = (counts[reply.status] ?? 0) + 1
  expect(counts).toEqual({ [status]: people.length })
  return replies
}

test('200 students behind one address register, log in, open a short link, join and submit with no 429', {
  timeout: 240_000,
}, async () => {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'on' })
  const { guest } = server
  const teacher = await server.signUp('teacher', 'setter')
  const problem = await importProblem(server)
  const course = await storeCourse(server, teacher, { join_code: 'ABCDEFGHJK' })
  const assignment = await storeAssignment(server, course, [problem])
  const { short_key } = await shorten(teacher)
  // No limit applies to judging.
  await server.stopJobs()

  await everyone(STUDENTS, 201, (username) => guest.post('/auth/register', { username, password: PASSWORD }))
  const logins = await everyone(STUDENTS, 200, (username) =>
    guest.post('/auth/login', { username, password: PASSWORD }),
  )
  const students = logins.map(({ body }) => personOf(() => server.url, body))
  await everyone(students, 404, () => guest.get(`//${short_key}-typo`, BROWSER))
  await everyone(students, 302, () => guest.get(`//${short_key}`, BROWSER))
  await everyone(students, 404, (student) => student.post('/courses/join', { code: 'ABCDEFGHJM' }))
  await everyone(students, 200, (student) => student.post('/courses/join', { code: course.join_code }))
  const work = { problem_id: problem.id, assignment_id: assignment.id, language: 'javascript', source: RIGHT }
  await everyone(students, 202, (student) => student.post('/submissions', work))

  // The limits were on all along: whoever guesses at one account is refused, and a classmate is not.
  const guess = () => guest.post('/auth/login', { username: STUDENTS[0], password: 'a guess' })
  expect((await Promise.all(Array.from({ length: 11 }, guess))).map(({ status }) => status)).toContain(429)
  expect((await server.logIn(STUDENTS[1])).username).toBe(STUDENTS[1])
})
