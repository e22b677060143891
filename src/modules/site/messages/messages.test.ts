import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { MAX_THREAD_MESSAGES } from '../../../contracts/messages.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { MESSAGES_PER_HOUR } from './messages.ts'

const begin = async (person, subject) => expectStatus(await person.post('/messages', { subject, text: 'Hello' }), 201)
const reply = (person, { id }, text = 'More') => person.post(`/messages/${id}/replies`, { text })
const listed = async (person, path) => expectStatus(await person.get(path), 200).items
const subjects = async (person, path) => (await listed(person, path)).map(({ subject }) => subject)

test('a thread goes between its person and the admins, and tells the other side, with the judge off', async () => {
  const server = await startTestServer({ TOKIBA_MODULES: 'links' })
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const thread = await begin(ann, '名前の変更')
  await begin(ann, 'Later')
  expect(await listed(ann, '/notifications')).toEqual([])
  expect((await listed(root, '/notifications'))[1]).toMatchObject({
    values: { name: 'ann', subject: '名前の変更' },
    path: `/messages/${thread.id}`,
  })

  const answered = expectStatus(await reply(root, thread, '<b>Done</b>'), 201)
  expect(answered).toMatchObject({
    status: 'answered',
    messages: [{ is_from_staff: false }, { is_from_staff: true, text: '<b>Done</b>' }],
  })
  expect(await listed(ann, '/notifications')).toHaveLength(1)
  expect(await subjects(root, '/admin/messages?status=waiting')).toEqual(['Later'])
  const first = (await ann.get('/messages?limit=1')).body
  expect(first.items[0].id).toBe(thread.id)
  expect(await subjects(ann, `/messages?cursor=${first.next_cursor}`)).toEqual(['Later'])

  await root.patch(`/messages/${thread.id}`, { is_closed: true })
  expect((await reply(ann, thread)).body.code).toBe('thread_closed')
  const reopened = (await ann.patch(`/messages/${thread.id}`, { is_closed: false })).body
  expect(reopened).toEqual(answered)
  expect((await reply(ann, thread, ' ')).body.errors[0].field).toBe('text')
  expect((await reply(ann, thread)).body.status).toBe('waiting')
})

test('a person may send only so many, a thread holds only so many, and one that is idle for two years goes', async ({
  server,
}) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const count = async (length, send) => (await Promise.all(Array.from({ length }, send))).map(({ status }) => status)
  const [idle, busy] = [await begin(ann, 'Idle'), await begin(ann, 'Busy')]
  expect((await count(MESSAGES_PER_HOUR, () => reply(ann, idle))).filter((status) => status === 429)).toHaveLength(2)
  const room = MAX_THREAD_MESSAGES - MESSAGES_PER_HOUR + 1
  expect((await count(room + 2, () => reply(root, idle))).filter((status) => status === 409)).toHaveLength(2)
  expect((await ann.get(`/messages/${idle.id}`)).body.messages).toHaveLength(MAX_THREAD_MESSAGES)

  await server.clock.advance(400 * DAY_MS)
  expectStatus(await reply(await server.logIn('root'), busy), 201)
  await server.clock.advance(400 * DAY_MS)
  await server.drain()
  expect(await subjects(await server.logIn('ann'), '/messages')).toEqual(['Busy'])
})
