import { expect } from 'vitest'
import { runCli } from '../../../../test/harness/cli.ts'
import { expectStatus, PASSWORD } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { WINDOW_ROWS } from './search.ts'

const read = async (admin, query = {}) =>
  expectStatus(await admin.get(`/admin/audit?${new URLSearchParams(query)}`), 200)

test('roles and suspensions are recorded once, with their reason, which only admins and the person read', async ({
  server,
}) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const change = (body, { id } = ann) => root.patch(`/admin/users/${id}`, body)
  const listed = async (query) => (await root.get(`/admin/users?${query}`)).body.items
  const logIn = async (password) => (await server.guest.post('/auth/login', { username: 'ann', password })).body

  for (const _ of [1, 2]) expectStatus(await change({ role: 'setter', is_suspended: true, reason: 'Spam' }), 200)
  expect((await change({ reason: 'Only this' })).status).toBe(422)
  expect((await change({ role: 'user' }, root)).body.code).toBe('last_admin')
  expect(await listed('is_suspended=true')).toMatchObject([{ username: 'ann', suspension_reason: 'Spam' }])
  expect(await listed('role=admin')).toMatchObject([{ username: 'root' }])
  expect(await logIn(PASSWORD)).toMatchObject({ code: 'account_suspended', errors: [{ message: 'Spam' }] })
  expect(JSON.stringify(await logIn('a wrong guess'))).not.toContain('Spam')

  expect((await change({ is_suspended: false })).body.suspension_reason).toBe(null)
  expect((await read(root)).items).toMatchObject([
    { action: 'site.lift_suspension', subject: '@ann', reason: '', actor: { id: root.id } },
    { action: 'site.suspend', reason: 'Spam' },
    { action: 'site.make_setter' },
  ])
})

test("an admin's keys and the commands are recorded, without a key", async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  await ann.post('/me/api-keys', { name: 'private' })
  const key = expectStatus(await root.post('/me/api-keys', { name: 'deploy' }), 201)
  expectStatus(await root.delete(`/me/api-keys/${key.id}`), 204)
  const made = await runCli(['user', 'create', 'ops', '--role', 'admin', '--api-key', '--json'], { env: server.env })

  const { items } = await read(root)
  expect(items.map(({ action, actor }) => [action, actor?.username]).toSorted()).toEqual([
    ['site.create_admin', undefined],
    ['site.create_admin_key', 'root'],
    ['site.revoke_admin_key', 'root'],
  ])
  for (const secret of [key.api_key, made.json.api_key]) expect(JSON.stringify(items)).not.toContain(secret)
})

test('filters combine, and find an old entry behind more than one query looks at', async ({ server }) => {
  const [root, ben] = [await server.signUp('root', 'admin'), await server.signUp('ben', 'admin')]
  const startMs = server.clock.now() - 10 * DAY_MS
  const entry = (afterMs, actor, action, subject, reason = '') => ({
    ...{ id: firstIdAt(startMs + afterMs), created_at: startMs + afterMs },
    ...{ actor_id: actor?.id ?? null, action, subject, reason },
  })
  const rows = [
    entry(0, ben, 'links.take_down', 'a', '100% Fraud 詐欺'),
    entry(DAY_MS, undefined, 'links.take_down', 'b'),
    entry(2 * DAY_MS, ben, 'site.suspend', 'c'),
    ...Array.from({ length: WINDOW_ROWS - 1 }, (_, index) =>
      entry(3 * DAY_MS + index, root, 'judge.problem-edit', 'x'),
    ),
  ]
  await server.app.platform.db.transaction((tx) => tx.insertInto('audit_entries').values(rows).execute())
  const day = (days) => new Date(startMs + days * DAY_MS).toISOString()

  for (const [query, subjects] of [
    [{ actor: '@BEN' }, 'ca'],
    [{ actor: 'nobody' }, ''],
    [{ automatic: true }, 'b'],
    [{ module: 'links' }, 'ba'],
    [{ action: 'links.take_down', actor: 'ben' }, 'a'],
    [{ q: 'fraud 詐' }, 'a'],
    [{ q: '%' }, 'a'],
    [{ from: day(1), to: day(2) }, 'b'],
    [{ from: day(2), to: day(1) }, ''],
  ]) {
    const { items, next_cursor } = await read(root, query)
    expect([items.map(({ subject }) => subject).join(''), next_cursor], JSON.stringify(query)).toEqual([subjects, null])
  }
  const { next_cursor: cursor } = await read(root, { actor: 'ben', limit: 1 })
  expect(await read(root, { actor: 'ben', limit: 1, cursor })).toMatchObject({
    items: [{ subject: 'a' }],
    next_cursor: null,
  })
  expect((await root.get('/admin/audit?from=yesterday')).body.errors[0].field).toBe('from')
})
