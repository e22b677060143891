import { once } from 'node:events'
import { request } from 'node:http'
import { expect } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { storeCourse } from '../../../test/harness/courses.ts'
import { sitExam, storeExam } from '../../../test/harness/exams.ts'
import { imageForm, plainImage } from '../../../test/harness/feed-posts.ts'
import { importProblem, packageForm } from '../../../test/harness/judge.ts'
import { test } from '../../../test/harness/server.ts'
import { MINUTE_MS } from '../../platform/clock.ts'

/** Sends the headers now. What it gives sends the body, and resolves to the status. */
async function begin(server, person, method, path, body) {
  const message = body instanceof FormData ? new Response(body) : Response.json(body)
  const bytes = Buffer.from(await message.arrayBuffer())
  const headers = { ...person.headers, 'content-type': message.headers.get('content-type'), expect: '100-continue' }
  const sending = request(`${server.url}/api/v1${path}`, { method, headers, agent: false })
  const answered = once(sending, 'response')
  await once(sending, 'continue')
  // A later request has passed the guard, so this one has too.
  expectStatus(await person.get('/me'), 200)
  return async () => {
    sending.end(bytes)
    const [response] = await answered
    return response.resume().statusCode
  }
}

test('a request whose body comes after a reset or a demotion has lost its rights', async ({ server }) => {
  const [root, other] = [await server.signUp('root', 'admin'), await server.signUp('other', 'admin')]
  const ann = await server.signUp('ann')
  const pending = [
    await begin(server, root, 'POST', '/me/api-keys', { name: 'slow' }),
    await begin(server, ann, 'POST', '/me/api-keys', { name: 'kept' }),
    await begin(server, other, 'POST', '/admin/invitations', { role: 'admin' }),
    await begin(server, other, 'POST', '/admin/service-keys', { name: 'kept' }),
    await begin(server, other, 'PATCH', `/admin/users/${other.id}`, { role: 'admin' }),
  ]
  expectStatus(await root.post(`/admin/users/${ann.id}/password`), 200)
  expectStatus(await root.patch(`/admin/users/${other.id}`, { role: 'user' }), 200)
  const statuses = []
  for (const finish of pending) statuses.push(await finish())
  expect(statuses).toEqual([201, 401, 403, 403, 403])
})

test('a late body or upload is refused after a suspension, a lost role or the start of an exam', async ({ server }) => {
  const [root, setter] = [await server.signUp('root', 'admin'), await server.signUp('setter', 'setter')]
  const [ann, ben, cat] = [await server.signUp('ann'), await server.signUp('ben'), await server.signUp('cat')]
  const course = await storeCourse(server, root, { students: [ben] })
  const exam = await storeExam(server, course, [await importProblem(server, {}, { name: 'exam' })])
  const taught = await storeCourse(server, cat)
  const image = imageForm(await plainImage().png().toBuffer())
  const roster = new FormData()
  roster.set('file', new Blob(['username,name\ndan,Dan\n']), 'roster.csv')
  const pending = [
    await begin(server, ann, 'POST', '/posts', { text: 'Late' }),
    await begin(server, ann, 'POST', '/media', image),
    await begin(server, ann, 'POST', '/link-imports', [{ url: 'https://example.org/' }]),
    await begin(server, setter, 'POST', '/problems/import', await packageForm()),
    await begin(server, ben, 'POST', '/posts', { text: 'Late' }),
    await begin(server, cat, 'POST', `/courses/${taught.id}/roster`, roster),
    await begin(server, cat, 'POST', '/media', image),
  ]
  expectStatus(await root.patch(`/admin/users/${ann.id}`, { is_suspended: true }), 200)
  expectStatus(await root.patch(`/admin/users/${setter.id}`, { role: 'user' }), 200)
  await sitExam(ben, exam)
  const { db } = server.app.platform
  await db.transaction((tx) => tx.deleteFrom('course_members').where('user_id', '=', cat.id).execute())
  server.clock.advance(MINUTE_MS)
  const statuses = []
  for (const finish of pending) statuses.push(await finish())
  expect(statuses).toEqual([401, 401, 401, 403, 403, 404, 201])
})

test('a slow request outlasts its access token', async ({ server }) => {
  const ann = await server.signUp('ann')
  const finish = await begin(server, ann, 'POST', '/posts', { text: 'Slow' })
  server.clock.advance(16 * MINUTE_MS)
  expect([(await ann.get('/me')).status, await finish()]).toEqual([401, 201])
})
