import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { publish, readTexts, rowsOf } from '../../../../test/harness/feed.ts'
import { test } from '../../../../test/harness/server.ts'
import { addService } from '../../../../test/harness/service.ts'

async function arrange(server) {
  const service = await addService(server)
  const send = async (kind, items) => expectStatus(await service.post(`/service/imports/${kind}`, { items }), 200).items
  return { service, send, ann: await service.addUser('ann'), ben: await service.addUser('ben') }
}

const brief = (outcomes) => outcomes.map(({ outcome, code }) => code ?? outcome)
const post = (name, created_at, more) => ({ external_id: name, author: 'ext-ann', text: name, created_at, ...more })
const BEN_FOLLOWS_ANN = { follower: 'ext-ben', author: 'ext-ann' }

test('each imported user has an outcome, and a bad one costs the others nothing', async ({ server }) => {
  const { send, ann } = await arrange(server)
  const outcomes = await send('users', [
    { external_id: 'ext-ann', username: 'ann' },
    { external_id: 'ext-ben', username: 'ben', display_name: 'Ben' },
    { external_id: '1', username: 'Ann' },
    { external_id: '2', username: 'a b' },
    { external_id: '3', username: 'nul', display_name: 'a\0b' },
    null,
    { external_id: '4', username: 'cat' },
  ])
  expect(brief(outcomes)).toEqual([
    'unchanged',
    'updated',
    'username_taken',
    ...Array(3).fill('invalid_input'),
    'created',
  ])
  expect(outcomes[0].id).toBe(ann.id)
  expect(outcomes[3].detail).toMatch(/^username: /)
})

test('imported follows hold at once and once, notify nobody, and respect blocks and suspensions', async ({
  server,
}) => {
  const { service, send, ann, ben } = await arrange(server)
  const [root, cat, dan] = [
    await server.signUp('root', 'admin'),
    await service.addUser('cat'),
    await service.addUser('dan'),
  ]
  expectStatus(await ann.patch('/users/me/profile', { approves_followers: true }), 200)
  expectStatus(await ann.put(`/users/me/blocking/${cat.id}`), 200)
  expectStatus(await root.patch(`/admin/users/${dan.id}`, { is_suspended: true }), 200)
  await publish(ann, 'For followers', 'followers')

  const items = ['ext-ben', 'ext-cat', 'ext-dan', 'ext-ann', root.id].map((follower) => ({
    follower,
    author: 'ext-ann',
  }))
  const refusals = ['blocked', 'account_suspended', 'invalid_input', 'user_not_found']
  expect(brief(await send('follows', items))).toEqual(['created', ...refusals])
  expect(brief(await send('follows', items))).toEqual(['unchanged', ...refusals])
  expect(await readTexts(ben)).toEqual(['For followers'])
  await server.drain()
  expect((await ann.get('/users/me')).body.follower_count).toBe(1)
  expect(await rowsOf(server, 'notifications')).toEqual([])
})

test('imported posts take their place by date, before and after delivery, and notify nobody', async ({ server }) => {
  const { send, ann, ben } = await arrange(server)
  await send('follows', [BEN_FOLLOWS_ANN])
  await publish(ann, 'today')
  await readTexts(ben)
  await server.drain()
  const outcomes = await send('posts', [
    post('middle', '2020-01-01T09:00:00+09:00', { metadata: { recipe: 7 } }),
    post('oldest', '1999-12-31T23:59:59.5Z', { text: 'Hello @ben' }),
    post('newest', '2021-06-01T00:00:00Z', { visibility: 'followers' }),
    post('secret', '2021-07-01T00:00:00Z', { visibility: 'private' }),
    post('future', '2999-01-01T00:00:00Z'),
    post('no-zone', '2020-01-01T00:00:00'),
    post('long', '2020-01-01T00:00:00Z', { text: 'x'.repeat(2001) }),
    post('slip', '2020-01-01T00:00:00Z', { visiblity: 'private' }),
  ])
  expect(brief(outcomes)).toEqual([...Array(4).fill('created'), ...Array(4).fill('invalid_input')])
  expect((await ben.get(`/posts/${outcomes[0].id}`)).body).toMatchObject({
    created_at: '2020-01-01T00:00:00.000Z',
    metadata: { recipe: 7 },
  })
  expect((await ben.get(`/posts/${outcomes[1].id}`)).body.mentions).toMatchObject([{ id: ben.id }])
  for (const _ of ['before', 'after']) {
    expect(await readTexts(ben, '/feed', { order: 'latest' })).toEqual(['today', 'newest', 'middle', 'Hello @ben'])
    await server.drain()
  }
  expect(await rowsOf(server, 'notifications')).toEqual([])
})

test('a repeated or racing import makes no doubles, and brings no deleted post back', async ({ server }) => {
  const { send, ann } = await arrange(server)
  const items = ['a', 'b', 'a'].map((name) => post(name, '2020-01-01T00:00:00Z'))
  const [first, second] = await Promise.all([send('posts', items), send('posts', items)])
  expect(brief([...first, ...second]).toSorted()).toEqual(['created', 'created', ...Array(4).fill('unchanged')])
  expect(second.map(({ id }) => id)).toEqual(first.map(({ id }) => id))

  expectStatus(await ann.delete(`/posts/${first[0].id}`), 204)
  expect(brief(await send('posts', items))).toEqual(Array(3).fill('unchanged'))
  expect(await readTexts(ann, '/users/me/posts')).toEqual(['b'])
})

test('a batch is bounded, and other requests are answered in the middle of a full one', async ({ server }) => {
  const { service, send, ann } = await arrange(server)
  const items = Array.from({ length: 501 }, (_, n) => post(`p${n}`, '2020-01-01T00:00:00Z', { visibility: 'private' }))
  for (const body of [{ items }, {}, undefined]) {
    expect(expectStatus(await service.post('/service/imports/posts', body), 422).errors).toMatchObject([
      { field: 'items' },
    ])
  }
  const counts = []
  const importing = send('posts', items.slice(1))
  while (counts.at(-1) !== 500) counts.push((await ann.get('/users/me')).body.post_count)
  expect(counts.some((count) => count > 0 && count < 500)).toBe(true)
  expect(new Set(brief(await importing))).toEqual(new Set(['created']))
})
