import { expect } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { test } from '../../../test/harness/server.ts'

const keyOf = async (server, person) =>
  server.as({ 'x-api-key': expectStatus(await person.post('/me/api-keys', { name: 'script' }), 201).api_key })

test("an admin's reset ends the old password, logins and keys, and is open to no key and against no admin", async ({
  server,
}) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const annsKey = await keyOf(server, ann)
  const reset = (caller, { id }) => caller.post(`/admin/users/${id}/password`)
  expect((await reset(await keyOf(server, root), ann)).status).toBe(403)
  expect((await reset(root, root)).body.code).toBe('password_not_resettable')

  const { password } = expectStatus(await reset(root, ann), 200)
  for (const stale of [ann, annsKey]) expect((await stale.get('/me')).status).toBe(401)
  await expect(server.logIn('ann')).rejects.toThrow('wrong_credentials')
  expect((await server.logIn('ann', password)).id).toBe(ann.id)
  expect((await root.get('/admin/audit?limit=1')).body.items).toMatchObject([
    { action: 'site.reset_password', subject: 'ann' },
  ])
})
