import { expect } from 'vitest'
import { expectStatus, PASSWORD } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'

test('a link for a class admits exactly its number, is listed without its token, and can be revoked', async ({
  server,
}) => {
  await server.app.accounts.issueSetupLink()
  const admin = await server.signUp('root', 'admin')
  const invite = (terms) => admin.post('/admin/invitations', terms)
  const join = async (username, { token }) =>
    (await server.guest.post('/auth/register', { username, password: PASSWORD, invitation: token })).status
  expect((await invite({ role: 'setter', max_uses: 2 })).body.errors).toMatchObject([{ code: 'single_use_only' }])
  expect((await invite({ email: 'ann@school.example' })).body.code).toBe('mail_not_configured')

  const forClass = (await invite({ max_uses: 3, note: '2B', expires_in_days: 1 })).body
  expect(await join('root', forClass)).toBe(409)
  const statuses = await Promise.all(['s1', 's2', 's3', 's4', 's5'].map((name) => join(name, forClass)))
  expect(statuses.toSorted()).toEqual([201, 201, 201, 403, 403])
  const mistaken = (await invite()).body
  expectStatus(await admin.delete(`/admin/invitations/${mistaken.id}`), 204)
  expect(await join('ann', mistaken)).toBe(403)

  const { items } = (await admin.get('/admin/invitations')).body
  expect(items).toMatchObject([{ note: '2B', uses: 3, max_uses: 3, invited_by: { username: 'root' } }])
  expect(JSON.stringify(items)).not.toContain(forClass.token)
  const actions = (await admin.get('/admin/audit')).body.items.map(({ action }) => action)
  expect(actions.slice(0, 3)).toEqual(['site.revoke_invitation', 'site.invite', 'site.invite'])
  server.clock.advance(DAY_MS)
  expect((await (await server.logIn('root')).get('/admin/invitations')).body.items).toEqual([])
})
