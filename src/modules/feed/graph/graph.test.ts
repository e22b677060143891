import { expect } from 'vitest'
import { addUser, follow, publish, rowsOf, unfollow } from '../../../../test/harness/feed.ts'
import { approveFollowers, namesIn, noticesOf, profileOf, signUpAll } from '../../../../test/harness/feed-people.ts'
import { test } from '../../../../test/harness/server.ts'
import { MAX_FOLLOWING } from '../../../contracts/feed/people.ts'

test('following and unfollowing can be repeated and raced, and count once', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await Promise.all([follow(ann, ben), follow(ann, ben), follow(ben, ann), follow(ann, ben)])
  const mutual = { follower_count: 1, following_count: 1, follow_state: 'following', follows_me: true }
  expect(await follow(ann, ben)).toMatchObject({ id: ben.id, ...mutual })

  await Promise.all([unfollow(ann, ben), unfollow(ann, ben)])
  const oneWay = { follower_count: 0, following_count: 1, follow_state: 'none', follows_me: true }
  expect((await ann.get('/users/ben')).body).toMatchObject(oneWay)
  for (const table of ['following', 'followers']) {
    expect(await rowsOf(server, table)).toMatchObject([{ follower_id: ben.id, author_id: ann.id }])
  }
})

test('a follow needs another person who exists, and room under the limit', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  for (const self of ['me', 'ann', ann.id]) {
    expect((await ann.put(`/users/me/following/${self}`)).body.errors).toMatchObject([{ field: 'author_id' }])
  }
  for (const method of ['PUT', 'DELETE']) {
    expect((await ann.request(method, '/users/me/following/nobody')).body.code).toBe('user_not_found')
    expect((await ann.request(method, '/users/nobody/following/ben')).status).toBe(403)
  }
  await follow(ann, ben)
  await server.app.platform.db.transaction((tx) =>
    tx
      .updateTable('profiles')
      .set({ following_count: MAX_FOLLOWING - 1 })
      .where('user_id', '=', ann.id)
      .execute(),
  )
  await follow(ann, await addUser(server, 'last'))
  await addUser(server, 'extra')
  expect(await ann.put('/users/me/following/extra')).toMatchObject({ status: 409, body: { code: 'too_many_follows' } })
  await follow(ann, ben)
  expect(await namesIn(ann, '/users/me/following')).toEqual(['last', 'ben'])
})

test('a profile is found by id, by name in any case, or as me, and a name cannot pass for an id', async ({
  server,
}) => {
  const ann = await server.signUp('Ann')
  await addUser(server, ann.id)
  const profile = (await ann.get('/users/me')).body
  expect(profile).toEqual({
    id: ann.id,
    username: 'Ann',
    display_name: 'Ann',
    post_count: 0,
    follower_count: 0,
    following_count: 0,
    follow_state: 'none',
    follows_me: false,
    avatar_url: null,
    bio: '',
    approves_followers: false,
    requested_me: false,
    muted: false,
    blocked: false,
    blocks_me: false,
  })
  for (const name of [ann.id, 'aNN']) expect((await server.guest.get(`/users/${name}`)).body).toEqual(profile)
  expect((await server.guest.get('/users/me')).status).toBe(401)
})

test('people and follows are listed in pages, without suspended accounts', async ({ server }) => {
  const admin = await server.signUp('root', 'admin')
  const [ann, ben, cat] = [await server.signUp('ann'), await server.signUp('ben'), await server.signUp('cat')]
  await cat.patch('/me', { display_name: '三毛猫' })
  for (const person of [cat, ann, ben]) await follow(admin, person)
  for (const person of [ben, cat]) await follow(person, admin)
  expect(await namesIn(ann, '/users', { limit: 3 })).toEqual(['cat', 'ben', 'ann', 'root'])
  expect(await namesIn(ann, '/users', { q: '毛猫' })).toEqual(['cat'])
  expect(await namesIn(ann, '/users', { q: '@BE' })).toEqual(['ben'])
  expect(await namesIn(ann, '/users/root/following', { limit: 2 })).toEqual(['ben', 'ann', 'cat'])
  expect(await namesIn(ann, '/users/root/followers', { limit: 1 })).toEqual(['cat', 'ben'])

  await admin.patch(`/admin/users/${cat.id}`, { is_suspended: true })
  expect(await namesIn(ann, '/users')).toEqual(['ben', 'ann', 'root'])
  expect(await namesIn(ann, '/users/root/followers', { limit: 1 })).toEqual(['ben'])
  for (const path of ['', '/posts', '/followers']) expect((await ann.get(`/users/cat${path}`)).status).toBe(404)
  expect((await ann.put('/users/me/following/cat')).status).toBe(404)
  await unfollow(admin, cat)
  expect((await admin.get('/users/me')).body.following_count).toBe(2)
})

test('a request opens nothing until it is approved, and removal closes it again', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await approveFollowers(ann)
  const path = `/posts/${(await publish(ann, 'For few', 'followers')).id}`
  for (const _ of [1, 2]) {
    expect(await follow(ben, ann)).toMatchObject({ follow_state: 'requested', follower_count: 0, post_count: 0 })
  }
  expect((await ben.get(path)).status).toBe(404)
  expect((await ben.put('/users/me/follow-requests/ann')).body.code).toBe('follow_request_not_found')
  expect(await profileOf(ben, ann)).toMatchObject({ requested_me: true, follows_me: false })
  expect((await ann.get('/users/me/follow-request-count')).body).toEqual({ count: 1 })

  for (const reply of await Promise.all([1, 2].map(() => ann.put('/users/me/follow-requests/ben')))) {
    expect(reply.body).toMatchObject({ follows_me: true, requested_me: false, following_count: 1 })
  }
  await ann.delete('/users/me/follow-requests/ben')
  expect((await follow(ben, ann)).follow_state).toBe('following')
  expect((await ben.get(path)).status).toBe(200)

  await ann.delete('/users/me/followers/ben')
  expect((await ben.get(path)).status).toBe(404)
  expect(await follow(ben, ann)).toMatchObject({ follow_state: 'requested', follower_count: 0 })
  expect(await noticesOf(ann)).toEqual(['feed.follow_requested ben'])
  expect(await noticesOf(ben)).toEqual(['feed.follow_approved ann'])
})

test('a request can be rejected or withdrawn, and outlasts the end of approval', async ({ server }) => {
  const [ann, ben, cat, dan] = await signUpAll(server, 'ann', 'ben', 'cat', 'dan')
  await approveFollowers(ann)
  for (const person of [ben, cat, dan]) await follow(person, ann)
  expect(await namesIn(ann, '/users/me/follow-requests', { limit: 2 })).toEqual(['dan', 'cat', 'ben'])
  await ann.delete('/users/me/follow-requests/ben')
  await unfollow(cat, ann)
  for (const person of [ben, cat]) {
    expect((await ann.put(`/users/me/follow-requests/${person.id}`)).status).toBe(404)
    expect((await profileOf(ann, person)).follow_state).toBe('none')
    expect(await noticesOf(person)).toEqual([])
  }
  await approveFollowers(ann, false)
  expect(await namesIn(ann, '/users/me/follow-requests')).toEqual(['dan'])
  expect((await follow(dan, ann)).follow_state).toBe('following')
  expect(await rowsOf(server, 'relations')).toEqual([])
})

test('a request takes its room under the limit, so its approval never fails', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  await approveFollowers(ann)
  await follow(ben, ann)
  await server.app.platform.db.transaction((tx) =>
    tx
      .updateTable('profiles')
      .set({ following_count: MAX_FOLLOWING - 1 })
      .where('user_id', '=', ben.id)
      .execute(),
  )
  expect((await ben.put(`/users/me/following/${cat.id}`)).body.code).toBe('too_many_follows')
  expect((await ann.put('/users/me/follow-requests/ben')).body.following_count).toBe(MAX_FOLLOWING)
})

test('following again and again notifies once', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  for (const step of [follow, unfollow, follow]) await step(ben, ann)
  expect(await noticesOf(ann)).toEqual(['feed.followed ben'])
})

test('a search puts the exact username first, and once, at any page size', async ({ server }) => {
  const ann = await server.signUp('ann')
  for (const name of ['anna', 'joanne', 'ben']) await addUser(server, name)
  for (const limit of [1, 2, 20]) {
    expect(await namesIn(ann, '/users', { q: '@ANN', limit })).toEqual(['ann', 'joanne', 'anna'])
  }
  expect(await namesIn(ann, '/users', { q: '%' })).toEqual([])
  for (const path of ['', '/me/blocking', '/me/followers'])
    expect((await ann.get(`/users${path}?cursor=x`)).status).toBe(422)
})
