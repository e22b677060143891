import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { follow, publish, readTexts, rowsOf } from '../../../../test/harness/feed.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { addService } from '../../../../test/harness/service.ts'

test('an app makes and renames a user by its own id, even while registration is closed', async () => {
  const server = await startTestServer({ TOKIBA_REGISTRATION: 'closed' })
  const service = await addService(server)
  const external_id = 'auth0|A/b?c%d'
  const path = `/service/users/${encodeURIComponent(external_id)}`
  const made = expectStatus(await service.put(path, { username: 'ann', display_name: 'アン' }), 201)
  expect(made).toEqual({ id: made.id, external_id, username: 'ann', display_name: 'アン', is_suspended: false })
  expect(expectStatus(await service.put(path, { username: 'anna' }), 200)).toEqual({ ...made, username: 'anna' })
  expect((await service.get(path)).body.username).toBe('anna')

  const acting = service.actingAs(external_id)
  expect((await acting.get('/me')).body).toMatchObject({ id: made.id, role: 'user', has_password: false })
  expect((await acting.get('/users?q=anna')).body.items).toMatchObject([{ id: made.id }])
  expectStatus(await server.guest.post('/auth/login', { username: 'anna', password: '' }), 401)
  expectStatus(await service.get(path.toLowerCase()), 404)
  expect((await service.put('/service/users/a%20b', { username: 'ben' })).body.errors).toMatchObject([
    { field: 'external_id' },
  ])
})

test("a name that someone has is refused, and that person's account is never adopted", async ({ server }) => {
  const service = await addService(server)
  await server.signUp('root', 'admin')
  await service.addUser('ann')
  for (const id of ['new', 'ext-ann']) {
    expect((await service.put(`/service/users/${id}`, { username: 'ROOT' })).body.code).toBe('username_taken')
  }
  expectStatus(await service.get('/service/users/new'), 404)
  expect((await service.get('/service/users/ext-ann')).body.username).toBe('ann')
})

test('racing requests for one external id make one account', async ({ server }) => {
  const service = await addService(server)
  const replies = await Promise.all(
    ['ann', 'ann', 'ann', 'anna'].map((username) => service.put('/service/users/1', { username })),
  )
  expect(replies.map(({ status }) => status).toSorted()).toEqual([200, 200, 200, 201])
  expect(await rowsOf(server, 'users')).toHaveLength(1)
})

test("acting and issued tokens see what the user sees, until the app ends the user's tokens", async ({ server }) => {
  const service = await addService(server)
  const [ann, ben] = [await service.addUser('ann'), await service.addUser('ben')]
  await follow(ben, ann)
  await publish(ann, 'For followers', 'followers')
  await publish(ann, 'For me', 'private')
  const token = await service.logIn('ben')
  for (const caller of [ben, token]) expect(await readTexts(caller)).toEqual(['For followers'])

  expectStatus(await service.delete('/service/users/ext-ben/tokens'), 204)
  expectStatus(await token.get('/feed'), 401)
  expectStatus(await ben.get('/feed'), 200)
})

test("an admin can suspend an app's user, which the app cannot undo, but cannot give it a role", async ({ server }) => {
  const service = await addService(server)
  const [root, ann] = [await server.signUp('root', 'admin'), await service.addUser('ann')]
  expect((await root.patch(`/admin/users/${ann.id}`, { role: 'admin' })).body.code).toBe('app_user_role')
  expectStatus(await root.patch(`/admin/users/${ann.id}`, { is_suspended: true }), 200)

  expect((await service.put('/service/users/ext-ann', { username: 'ann' })).body.is_suspended).toBe(true)
  const replies = [
    await ann.get('/feed'),
    await service.post('/service/users/ext-ann/tokens'),
    await service.put('/users/ann/following/root'),
  ]
  expect(replies.map(({ body }) => body.code)).toEqual(Array(3).fill('account_suspended'))
})
