import { once } from 'node:events'
import { request } from 'node:http'
import { expect } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { test } from '../../../test/harness/server.ts'

/** Sends the headers now. What it gives sends the body, and resolves to the status. */
async function begin(server, person, method, path, body) {
  const headers = { ...person.headers, 'content-type': 'application/json', expect: '100-continue' }
  const sending = request(`${server.url}/api/v1${path}`, { method, headers, agent: false })
  const answered = once(sending, 'response')
  await once(sending, 'continue')
  // A later request has passed the guard, so this one has too.
  expectStatus(await person.get('/me'), 200)
  return async () => {
    sending.end(JSON.stringify(body))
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
