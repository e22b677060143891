import { expect, test } from 'vitest'
import { expectStatus, PASSWORD } from '../../../../test/harness/client.ts'
import { startMailServer } from '../../../../test/harness/mail.ts'
import { startTestServer } from '../../../../test/harness/server.ts'

test("an admin's reset, demotion, suspension or deletion ends what is unused, and marks a key in use", async () => {
  const mail = await startMailServer()
  const server = await startTestServer(mail.env)
  const { guest } = server
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const makeKey = async (admin, name) => expectStatus(await admin.post('/admin/service-keys', { name }), 201)
  const reach = async ({ service_key }) =>
    (await server.as({ 'x-api-key': service_key }).get('/service/users/1')).status
  const bystander = await makeKey(root, 'Of another admin')
  const events = {
    async maker_reset(admin) {
      const address = 'admin@school.example'
      await admin.put('/me/email', { address, current_password: PASSWORD })
      await guest.post('/auth/verify-email', { token: (await mail.take(server))[0].token })
      await guest.post('/auth/forgot-password', { address })
      return guest.post('/auth/reset-password', { token: (await mail.take(server))[0].token, new_password: PASSWORD })
    },
    maker_demoted: ({ id }) => root.patch(`/admin/users/${id}`, { role: 'setter' }),
    maker_suspended: ({ id }) => root.patch(`/admin/users/${id}`, { is_suspended: true }),
    maker_deleted: ({ id }) => root.post(`/admin/users/${id}/deletion`, { reason: 'Left' }),
  }
  for (const [doubt, happen] of Object.entries(events)) {
    const admin = await server.signUp(doubt, 'admin')
    const invitation = expectStatus(await admin.post('/admin/invitations', { role: 'admin' }), 201).token
    const [, token] = expectStatus(await admin.post(`/admin/users/${ann.id}/reset-link`), 201).url.split('#')
    const [unused, used] = [await makeKey(admin, 'Unused'), await makeKey(admin, `Used by ${doubt}`)]
    expect([await reach(used), (await root.get('/admin/invitations')).body.items.length]).toEqual([404, 1])
    expect((await happen(admin)).status).toBeLessThan(300)

    const newcomer = { username: 'thief', password: PASSWORD, invitation }
    expect((await guest.post('/auth/register', newcomer)).body.code).toBe('invitation_invalid')
    expect((await guest.post('/auth/reset-password/check', { token })).body.code).toBe('account_link_invalid')
    expect([await reach(unused), await reach(used)]).toEqual([401, 404])
    const made_by = doubt === 'maker_deleted' ? null : { id: admin.id }
    expect((await root.get('/admin/service-keys')).body.items[0]).toMatchObject({ id: used.id, doubt, made_by })
    await server.drain()
    const notice = { kind: 'feed.service_key_doubted', values: { key: used.name } }
    expect((await root.get('/notifications')).body.items[0]).toMatchObject(notice)
  }
  expect((await root.get('/admin/service-keys')).body.items.at(-1)).toMatchObject({ id: bystander.id, doubt: null })
  for (const ended of ['invitations', 'reset_links', 'unused_service_key'])
    expect((await root.get(`/admin/audit?action=site.end_${ended}`)).body.items).toHaveLength(4)
})
