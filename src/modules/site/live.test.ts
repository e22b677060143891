import { expect } from 'vitest'
import { test } from '../../../test/harness/server.ts'

/** Publishes from the last instance, whichever of them a stream reaches. */
const defineRooms = (server, mayHear) => server.apps.map(({ live }) => live.defineTopic('room', mayHear)).at(-1)

test('an event reaches every stream once, whichever process holds it', async ({ server }) => {
  const ann = await server.signUp('ann')
  const rooms = defineRooms(server, async () => true)
  const streams = [await ann.live('room:1'), await ann.live('room:1')]
  for (const text of ['first', 'last']) rooms.publish('1', text)
  for (const { events } of streams) await expect.poll(() => events.map(({ data }) => data)).toEqual(['first', 'last'])
})

test('each event is authorised when it is sent, and they keep their order', async ({ server }) => {
  const ann = await server.signUp('ann')
  const open = new Set(['1', 'end'])
  const rooms = defineRooms(server, async (_, id) => open.has(id))
  const stream = await ann.live('room:1', 'room:2', 'room:end', 'unknown:1')
  const heard = () => stream.events.map((event) => event.data)
  for (const [id, text] of [
    ['1', 'first\n\nline'],
    ['2', 'hidden'],
    ['3', 'not asked for'],
    ['1', 'second'],
  ])
    rooms.publish(id, text)
  await expect.poll(heard).toEqual(['first\n\nline', 'second'])
  open.delete('1')
  rooms.publish('1', 'too late')
  rooms.publish('end', 'end')
  await expect.poll(heard).toEqual(['first\n\nline', 'second', 'end'])
})

test('a stream ends, with nothing sent, once its login has ended or a check fails', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const rooms = defineRooms(server, async ({ user }) => user.id === ann.id || JSON.parse('{'))
  const streams = [await ann.live('room:1'), await ben.live('room:1')]
  await ann.post('/auth/logout', { refresh_token: ann.session.refresh_token })
  rooms.publish('1', 'private')
  await Promise.all(streams.map((stream) => stream.ended))
  expect(streams.map((stream) => stream.events)).toEqual([[], []])
})

test('a stream tells the role of its account, and again only when it has changed', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const rooms = defineRooms(server, async () => true)
  const stream = await ann.live('room:1')
  expect((await root.patch(`/admin/users/${ann.id}`, { role: 'setter' })).status).toBe(200)
  for (const text of ['first', 'last']) rooms.publish('1', text)
  await expect.poll(() => stream.events.length).toBe(2)
  expect([stream.roles, stream.confinements]).toEqual([['user', 'setter'], [null]])
})

test('topics and streams are bounded, and a closed stream frees its place', async ({ server }) => {
  const ann = await server.signUp('ann')
  const many = Array.from({ length: 21 }, (_, n) => `room:${n}`)
  for (const topics of ['room', many.join(',')]) expect((await ann.get(`/live?topics=${topics}`)).status).toBe(422)
  const streams = await Promise.all(many.slice(1).map((topic) => ann.live(topic)))
  const status = async () => (await ann.get('/live?topics=room:1')).status
  expect(await status()).toBe(429)
  await streams[0].close()
  await expect.poll(status).toBe(200)
})
