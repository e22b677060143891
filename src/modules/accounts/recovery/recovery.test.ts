import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

const issue = (admin, { id }) => admin.post(`/admin/users/${id}/reset-link`)
const use = (server, issued) =>
  server.guest.post('/auth/reset-password', {
    token: expectStatus(issued, 201).url.split('#')[1],
    new_password: 'chosen by me',
  })

test('without mail, an admin hands over a link, which changes nothing until it is used', async ({ server }) => {
  const [admin, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const asked = await server.guest.post('/auth/forgot-password', { address: 'ann@school.example' })
  expect(asked.body.code).toBe('mail_not_configured')
  const [replaced, link] = [await issue(admin, ann), await issue(admin, ann)]
  expect((await ann.get('/me')).status).toBe(200)
  expect((await use(server, replaced)).status).toBe(403)
  expect((await use(server, link)).body.user.id).toBe(ann.id)
  expect([(await use(server, link)).status, (await ann.get('/me')).status]).toEqual([403, 401])
  await server.logIn('ann', 'chosen by me')
  const entry = { action: 'site.issue_reset_link', subject: '@ann', actor: { id: admin.id } }
  expect((await admin.get('/admin/audit')).body.items[0]).toMatchObject(entry)

  const { user } = await server.app.accounts.createUser({ username: 'ben', role: 'user', withApiKey: false })
  expect((await use(server, await issue(admin, user))).body.user.has_password).toBe(true)
  const late = await issue(admin, ann)
  server.clock.advance(DAY_MS)
  expect((await use(server, late)).status).toBe(403)
})

test('only a command’s link opens an admin, and no link outlives the rights of its maker', async ({ server }) => {
  const [root, other] = [await server.signUp('root', 'admin'), await server.signUp('other', 'admin')]
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  expect((await issue(root, other)).body.code).toBe('reset_link_not_possible')
  const links = [await issue(root, ann), await issue(other, ben)]
  await root.patch(`/admin/users/${ann.id}`, { role: 'admin' })
  await root.patch(`/admin/users/${other.id}`, { role: 'user' })
  for (const link of links) expect((await use(server, link)).body.code).toBe('account_link_invalid')
  const body = await server.app.accounts.issueResetLinkByCommand('root')
  expect((await use(server, { status: 201, body })).body.user.id).toBe(root.id)
})

test('a link that has ended does not come back with the rights', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const { id } = await server.signUp('other', 'admin')
  for (const [userId, ...changes] of [
    [id, { role: 'user' }, { role: 'admin' }],
    [id, { is_suspended: true, reason: 'Stolen' }, { is_suspended: false }],
    [ann.id, { role: 'admin' }, { role: 'user' }],
  ]) {
    const link = await issue(await server.logIn('other'), ann)
    for (const change of changes) expectStatus(await root.patch(`/admin/users/${userId}`, change), 200)
    expect((await use(server, link)).body.code).toBe('account_link_invalid')
  }
})
