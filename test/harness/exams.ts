import { expectStatus } from './client.ts'
import { MINUTE } from './contests.ts'
import { storeAssignment } from './courses.ts'

/** Opened a minute ago, with ten minutes to go. Any option is a column. */
export function storeExam(server, course, problems, columns = {}) {
  const due_at = server.clock.now() + 10 * MINUTE
  return storeAssignment(server, course, problems, { title: 'Final exam', is_exam: 1, due_at, ...columns })
}

/** Returns the header that names the device on which it began. */
export async function sitExam(student, exam, headers) {
  const reply = await student.post(`/assignments/${exam.id}/exam/start`, undefined, headers)
  expectStatus(reply, 204)
  return { cookie: reply.headers.getSetCookie()[0].split(';')[0] }
}

/** A client that uses a new API key of this person's. */
export async function keyOf(server, person) {
  return server.as({ 'x-api-key': expectStatus(await person.post('/me/api-keys', { name: 'editor' }), 201).api_key })
}
