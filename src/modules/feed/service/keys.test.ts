import { expect } from 'vitest'
import { runCli } from '../../../../test/harness/cli.ts'
import { expectStatus } from '../../../../test/harness/client.ts'
import { publish, readTexts, rowsOf } from '../../../../test/harness/feed.ts'
import { test } from '../../../../test/harness/server.ts'
import { addService } from '../../../../test/harness/service.ts'

/** The routes that check credentials and do not refuse this caller, with `id` as the person in a path. */
async function admittedRoutes(server, caller, id = 'x') {
  const { paths } = (await server.guest.get('/openapi.json')).body
  const admitted = []
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { 'x-access': access, tags }] of Object.entries(operations)) {
      if (access === 'anonymous') continue
      const name = `${method.toUpperCase()} ${path}`
      const url = path.replace('/users/{id}', `/users/${id}`).replace(/\{[^}]*\}/g, 'x')
      const { status } = await caller.request(method.toUpperCase(), url)
      if (status !== 403) admitted.push({ name, access, area: tags[0] })
    }
  }
  return admitted
}

const namesOf = (routes) => routes.map(({ name }) => name).toSorted()

test('an admin makes and revokes a service key, which is shown once, stored hashed and audited', async ({ server }) => {
  const admin = await server.signUp('root', 'admin')
  const { service_key, ...key } = expectStatus(await admin.post('/admin/service-keys', { name: 'Recipes' }), 201)
  expect((await admin.get('/admin/service-keys')).body.items).toEqual([key])
  expect(JSON.stringify(await rowsOf(server, 'service_keys'))).not.toContain(service_key)
  expectStatus(await server.as({ 'x-api-key': service_key }).put('/service/users/1', { username: 'ann' }), 201)

  expectStatus(await admin.delete(`/admin/service-keys/${key.id}`), 204)
  expectStatus(await admin.delete(`/admin/service-keys/${key.id}`), 404)
  expect((await admin.get('/admin/audit')).body.items).toMatchObject(
    ['revoke', 'create'].map((verb) => ({
      actor: { id: admin.id },
      action: `feed.${verb}_service_key`,
      subject: `Recipes (${key.prefix}…)`,
    })),
  )

  const { api_key } = expectStatus(await admin.post('/me/api-keys', { name: 'script' }), 201)
  expectStatus(await server.as({ 'x-api-key': api_key }).post('/admin/service-keys', { name: 'Mine' }), 403)
})

test('commands make, list and revoke keys beside the server', async ({ server }) => {
  const run = (...args) => runCli(['feed', 'key', ...args, '--json'], { env: server.env })
  const { service_key, ...key } = (await run('create', 'Recipes')).json
  const service = server.as({ 'x-api-key': service_key })
  expectStatus(await service.put('/service/users/1', { username: 'ann' }), 201)
  const used = { ...key, used_at: expect.any(String) }
  expect((await run('list')).json).toEqual({ items: [used] })
  expect((await run('revoke', key.id)).json).toEqual(used)
  expectStatus(await service.get('/service/users/1'), 401)
  expect(await rowsOf(server, 'service_keys')).toEqual([])
})

test('revoking a key ends it and the tokens that it issued, and another key carries on', async ({ server }) => {
  const [old, fresh] = [await addService(server), await addService(server)]
  const acting = await old.addUser('ann')
  const [byOld, byFresh] = [await old.logIn('ann'), await fresh.logIn('ann')]
  const [marker] = server.apps.map(({ live }) => live.defineTopic('marker', async () => true))
  const stream = await acting.live('marker:1')
  marker.publish('1', 'before')
  await expect.poll(() => stream.events).toHaveLength(1)
  await server.app.modules.feed.serviceKeys.revoke(undefined, old.key.id)

  for (const caller of [acting, byOld]) expectStatus(await caller.get('/feed'), 401)
  expectStatus(await old.get('/service/users/ext-ann'), 401)
  expectStatus(await server.guest.post('/auth/refresh', { refresh_token: byOld.session.refresh_token }), 401)
  for (const caller of [fresh.actingAs('ext-ann'), byFresh]) expectStatus(await caller.get('/feed'), 200)

  marker.publish('1', 'after')
  await stream.ended
  expect(stream.events).toHaveLength(1)
})

test('a service key and its tokens reach only the feed and notifications, and nothing of an admin', async ({
  server,
}) => {
  const service = await addService(server)
  const acting = await service.addUser('ann')
  const { refresh_token } = (await service.logIn('ann')).session
  const { access_token } = expectStatus(await server.guest.post('/auth/refresh', { refresh_token }), 200)
  // Even if the account had the role, which no route gives it.
  await server.app.platform.db.transaction((tx) => tx.updateTable('users').set({ role: 'admin' }).execute())

  for (const caller of [acting, server.as({ authorization: `Bearer ${access_token}` })]) {
    const admitted = await admittedRoutes(server, caller, 'me')
    expect(admitted.filter(({ access }) => access === 'admin' || access === 'setter')).toEqual([])
    expect(namesOf(admitted.filter(({ area }) => area !== 'feed'))).toEqual([
      'GET /live',
      'GET /me',
      'GET /notifications',
      'GET /notifications/categories',
      'GET /notifications/unread',
      'GET /people/{username}',
      'PATCH /notifications/{id}',
      'POST /notifications/read',
      'PUT /notifications/categories/{category}',
    ])
    expect(admitted.some(({ access }) => access === 'service')).toBe(caller === acting)
    expectStatus(await caller.get('//metrics'), 403)
  }
})

test("for the site's own people, a service key may only follow and block", async ({ server }) => {
  const service = await addService(server)
  const [root, ann] = [await server.signUp('root', 'admin'), await service.addUser('ann')]
  const admitted = await admittedRoutes(server, service, root.id)
  expect(namesOf(admitted.filter(({ access }) => access !== 'service'))).toEqual([
    'DELETE /users/{id}/blocking/{other_id}',
    'DELETE /users/{id}/following/{author_id}',
    'PUT /users/{id}/blocking/{other_id}',
    'PUT /users/{id}/following/{author_id}',
  ])
  for (const name of [root.id, 'root']) {
    expectStatus(await service.actingAs(name).get('/feed'), 404)
    expectStatus(await service.post(`/service/users/${name}/tokens`), 404)
  }

  await publish(ann, 'For followers', 'followers')
  expectStatus(await service.put(`/users/root/following/${ann.id}`), 200)
  expect(await readTexts(root)).toEqual(['For followers'])
  expect((await service.put(`/users/${ann.id}/blocking/${root.id}`)).status).toBeLessThan(300)
  expect(await readTexts(root)).toEqual([])

  expectStatus(await service.put(`/users/me/following/${ann.id}`), 403)
  for (const name of ['nobody', 'a%00b']) expectStatus(await service.put(`/users/${name}/following/${ann.id}`), 404)
})

test('only a service key may act for another', async ({ server }) => {
  await (await addService(server)).addUser('ann')
  const root = await server.signUp('root', 'admin')
  expectStatus(await root.post('/posts', { text: 'Hello' }, { 'x-tokiba-act-as': 'ext-ann' }), 403)
  expectStatus(await server.as({ 'x-api-key': 'tokibasvc_wrong', 'x-tokiba-act-as': 'ext-ann' }).get('/feed'), 401)
})
