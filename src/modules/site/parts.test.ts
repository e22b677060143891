import { expect } from 'vitest'
import { itemsAt, pass, report, takenDownLink } from '../../../test/harness/link-safety.ts'
import { shorten } from '../../../test/harness/links.ts'
import { test } from '../../../test/harness/server.ts'
import { DAY_MS } from '../../platform/clock.ts'

/** Defines a kind as a module would, and gives the function that sends one. */
function defineKind(server) {
  const [notify] = server.apps.map(({ site }) => site.notifications.define('test.event'))
  return (user, notice, after = () => {}) =>
    server.app.platform.db.transaction((tx) => notify(tx, [user.id], { values: {}, path: '/', ...notice }).then(after))
}

const unread = async (person) => (await person.get('/notifications/unread')).body.count

test('a notification commits with its cause, comes once per occasion, and is heard by its user alone', async ({
  server,
}) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const send = defineKind(server)
  const [own, others] = [
    await ann.live(`notifications:${ann.id}`),
    await ben.live(`notifications:${ann.id}`, `notifications:${ben.id}`),
  ]
  await expect(send(ann, {}, () => Promise.reject(new Error('undone')))).rejects.toThrow('undone')
  await Promise.all([1, 2, 3].map(() => send(ann, { values: { n: 1 }, occasion: 'once' })))
  await send(ben, {})
  expect(await itemsAt(ann, '/notifications')).toMatchObject([{ kind: 'test.event', values: { n: 1 }, is_read: false }])
  await expect
    .poll(() => [own, others].map(({ events }) => events.map(({ topic }) => topic)))
    .toEqual([[`notifications:${ann.id}`], [`notifications:${ben.id}`]])
  await Promise.all([own.close(), others.close()])
})

test('marking all as read spares later ones, and those of others', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const send = defineKind(server)
  for (const user of [ben, ann, ann, ann]) await send(user, {})
  const page = (await ann.get('/notifications?limit=2')).body
  expect(await itemsAt(ann, `/notifications?cursor=${page.next_cursor}`)).toHaveLength(1)
  await ann.post('/notifications/read', { up_to: page.items[1].id })
  expect([await unread(ann), await unread(ben)]).toEqual([1, 1])
  await ann.patch(`/notifications/${page.items[1].id}`, { is_read: false })
  expect(await unread(ann)).toBe(2)
})

test('what a module left waits while it is off, and is dropped when it is old', async ({ server }) => {
  const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
  await takenDownLink(admin, ann)
  await report(server.guest, (await shorten(ann)).short_key)
  const counts = async () => [
    await unread(ann),
    (await itemsAt(admin, '/admin/reports')).length,
    (await itemsAt(admin, '/admin/audit')).length,
  ]
  await server.restart({ TOKIBA_MODULES: 'feed' })
  expect(await counts()).toEqual([0, 0, 1])
  await server.restart({ TOKIBA_MODULES: 'links' })
  expect(await counts()).toEqual([1, 1, 1])
  for (const [days, left] of [
    [91, [0, 1, 1]],
    [275, [0, 0, 1]],
    [365, [0, 0, 0]],
  ]) {
    await pass(server, days * DAY_MS, ann, admin)
    expect(await counts()).toEqual(left)
  }
})
