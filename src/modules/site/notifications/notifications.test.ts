import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { follow, publish } from '../../../../test/harness/feed.ts'
import { signUpAll } from '../../../../test/harness/feed-posts.ts'
import { inboxOf } from '../../../../test/harness/inbox.ts'
import { itemsAt, takenDownLink } from '../../../../test/harness/link-safety.ts'
import { test } from '../../../../test/harness/server.ts'

const setMuted = (person, category, is_muted) => person.put(`/notifications/categories/${category}`, { is_muted })

test('a muted category is kept under its filter and off the bell, and a take-down still rings', async ({ server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  for (const category of ['follows', 'follows', 'links']) expectStatus(await setMuted(ann, category, true), 204)
  await follow(ben, ann)
  await publish(ben, 'Ask @ann')
  await server.drain()
  await takenDownLink(root, ann)
  expect(await inboxOf(ann)).toEqual(['feed.mention ben', 'links.taken_down'])

  const [newest] = await itemsAt(ann, '/notifications')
  await ann.post('/notifications/read', { up_to: newest.id, category: 'mentions' })
  expect(await itemsAt(ann, '/notifications?status=unread')).toMatchObject([{ category: 'links' }])
  await ann.post('/notifications/read', { up_to: newest.id })
  expect(await itemsAt(ann, '/notifications?category=follows')).toMatchObject([{ is_read: false }])
  await setMuted(ann, 'follows', false)
  expect(await itemsAt(ann, '/notifications?status=unread')).toMatchObject([{ kind: 'feed.followed' }])

  for (const category of ['other', 'weather']) expectStatus(await setMuted(ann, category, true), 422)
  await server.restart({ TOKIBA_MODULES: 'links' })
  expect(await itemsAt(ann, '/notifications/categories')).toEqual([
    { category: 'links', can_mute: true, is_muted: true },
    { category: 'other', can_mute: false, is_muted: false },
  ])
  expect(await itemsAt(ann, '/notifications?category=follows')).toEqual([])
})

test('a page is filled from beyond a run of hidden notices, and a screen that fails shows nothing', async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  let isBroken = false
  const [notify] = server.apps.map(({ site: { notifications } }) => {
    notifications.screen('test', async (_, notices) => {
      if (isBroken) throw new Error('no answer')
      return notices.filter(({ about }) => about === 'open')
    })
    return notifications.define('test.event')
  })
  await server.app.platform.db.transaction(async (tx) => {
    for (const about of ['open', ...Array(130).fill('hidden'), 'open']) {
      await notify(tx, [ann.id], { values: {}, path: '/', about })
    }
  })
  expect((await ann.get('/notifications?limit=2')).body).toMatchObject({ items: [{}, {}], next_cursor: null })
  expect(await inboxOf(ann)).toHaveLength(2)
  isBroken = true
  for (const path of ['/notifications', '/notifications/unread']) expectStatus(await ann.get(path), 500)
})
