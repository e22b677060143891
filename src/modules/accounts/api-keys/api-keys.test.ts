import { expect } from 'vitest'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

async function makeKey(server, owner, fields) {
  const { body } = await owner.post('/me/api-keys', { name: 'script', ...fields })
  return { ...server.as({ 'x-api-key': body.api_key }), ...body }
}

test('a key is shown once, acts as its owner, and stops when revoked', async ({ server }) => {
  const ann = await server.signUp('ann')
  const key = await makeKey(server, ann)
  expect((await key.get('/me')).body.id).toBe(ann.id)
  const listed = (await ann.get('/me/api-keys')).body
  expect(listed.items).toMatchObject([{ id: key.id, prefix: key.api_key.slice(0, 11) }])
  expect(JSON.stringify(listed)).not.toContain(key.api_key)
  await ann.delete(`/me/api-keys/${key.id}`)
  expect((await key.get('/me')).status).toBe(401)
})

test('a key keeps to its scopes and its expiry', async ({ server }) => {
  const key = await makeKey(server, await server.signUp('ann', 'admin'), {
    scopes: ['accounts:read'],
    expires_in_days: 1,
  })
  expect((await key.get('/admin/users')).status).toBe(200)
  expect((await key.patch('/me', { display_name: 'A' })).body.detail).toContain('accounts:write')
  expect((await key.get('//metrics')).body.detail).toContain('site:read')
  server.clock.advance(DAY_MS)
  expect((await key.get('/me')).status).toBe(401)
})

test('a key can neither make keys nor change the password', async ({ server }) => {
  const ann = await server.signUp('ann')
  const key = await makeKey(server, ann)
  expect((await key.post('/me/api-keys', { name: 'wider' })).status).toBe(403)
  expect(
    (await key.put('/me/password', { current_password: ann.password, new_password: 'a new password' })).status,
  ).toBe(403)
})

test("an admin's key manages accounts, but makes no admin", async ({ server }) => {
  const [key, ben] = [await makeKey(server, await server.signUp('ann', 'admin')), await server.signUp('ben')]
  const grant = async (role) => [
    (await key.patch(`/admin/users/${ben.id}`, { role })).status,
    (await key.post('/admin/invitations', { role })).status,
  ]
  expect([await grant('setter'), await grant('admin')]).toEqual([
    [200, 201],
    [403, 403],
  ])
})

test('a key with any scope knows whose it is and can open the live stream', async ({ server }) => {
  const key = await makeKey(server, await server.signUp('ann'), { scopes: ['judge:read'] })
  expect([(await key.get('/me')).status, (await key.get('/live?topics=submission:1')).status]).toEqual([200, 200])
})

test('a request has one principal, so a token with a key is refused', async ({ server }) => {
  const ann = await server.signUp('ann')
  expect((await ann.get('/me', (await makeKey(server, ann)).headers)).status).toBe(400)
})

test('an account holds at most 50 keys', async ({ server }) => {
  const ann = await server.signUp('ann')
  const replies = await Promise.all(Array.from({ length: 52 }, () => ann.post('/me/api-keys', { name: 'script' })))
  expect(replies.filter((reply) => reply.body.code === 'too_many_api_keys')).toHaveLength(2)
})

test('a key gains nothing by a promotion, nor gets back what a demotion took', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const keys = []
  const roles = () => Promise.all(keys.map(async (key) => (await key.get('/me')).body.role))
  for (const role of ['user', 'setter', 'admin']) {
    await root.patch(`/admin/users/${ann.id}`, { role })
    keys.push(await makeKey(server, ann))
  }
  expect(await roles()).toEqual(['user', 'setter', 'admin'])
  expect(await Promise.all(keys.map(async (key) => (await key.get('/admin/users')).status))).toEqual([403, 403, 200])
  for (const role of ['setter', 'admin']) await root.patch(`/admin/users/${ann.id}`, { role })
  expect(await roles()).toEqual(['user', 'setter', 'setter'])
  expect((await ann.get('/me/api-keys')).body.items.map(({ role }) => role)).toEqual(['setter', 'setter', 'user'])
})
