import { expect } from 'vitest'
import { addUser, feedWithManualQueue, follow, publish, readTexts, rowsOf } from '../../../../test/harness/feed.ts'
import {
  approveFollowers,
  avatarForm,
  block,
  mute,
  namesIn,
  noticesOf,
  profileOf,
  signUpAll,
} from '../../../../test/harness/feed-people.ts'
import { test } from '../../../../test/harness/server.ts'
import * as blocks from './blocks.ts'
import { changeProfile } from './edit-profile.ts'
import * as follows from './follows.ts'
import { approveRequest } from './requests.ts'

test('a block ends follows and requests both ways, and unblocking brings none back', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  await Promise.all([follow(ann, ben), follow(ben, ann)])
  await Promise.all([approveFollowers(ann), approveFollowers(cat)])
  await Promise.all([follow(ann, cat), follow(cat, ann)])
  for (const other of [ben, cat, ben]) await block(ann, other)
  expect(await namesIn(ann, '/users/me/blocking', { limit: 1 })).toEqual(['cat', 'ben'])
  for (const other of [ben, cat]) await ann.delete(`/users/me/blocking/${other.id}`)
  for (const table of ['following', 'followers', 'relations']) expect(await rowsOf(server, table)).toEqual([])
  for (const row of await rowsOf(server, 'profiles'))
    expect(row).toMatchObject({ follower_count: 0, following_count: 0 })
  expect((await follow(ann, ben)).follow_state).toBe('following')
})

test('one may block back, and lifts only their own block', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await block(ann, ben)
  await ben.delete('/users/me/blocking/ann')
  expect(await block(ben, ann)).toMatchObject({ blocked: true, blocks_me: true })
  expect(await namesIn(ben, '/users/me/blocking')).toEqual(['ann'])
  await ann.delete('/users/me/blocking/ben')
  expect(await profileOf(ben, ann)).toMatchObject({ blocked: false, blocks_me: true })
  expect((await ann.put('/users/me/following/ben')).body.code).toBe('blocked')
  for (const list of ['blocking', 'muting']) {
    expect((await ann.put(`/users/me/${list}/me`)).body.errors).toMatchObject([{ field: 'other_id' }])
    expect((await ann.put(`/users/me/${list}/nobody`)).body.code).toBe('user_not_found')
  }
})

test('what each side of a block can learn and do, on every route about people', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  for (const person of [ann, ben]) {
    await Promise.all([follow(person, cat), follow(cat, person), publish(person, 'Hello')])
    await person.patch('/users/me/profile', { bio: 'About me' })
    await person.put('/users/me/avatar', await avatarForm())
  }
  const seenByOthers = await profileOf(ann, cat)
  await block(ann, ben)

  const counts = { post_count: 0, follower_count: 0, following_count: 0 }
  expect(await profileOf(ann, ben)).toMatchObject({
    username: 'ann',
    blocks_me: true,
    bio: '',
    avatar_url: null,
    ...counts,
  })
  expect(await profileOf(ben, ann)).toMatchObject({ blocked: true, bio: 'About me', post_count: 0, follower_count: 1 })
  expect(await profileOf(ann, cat)).toEqual(seenByOthers)
  expect((await ben.get('/users/ann/avatar')).status).toBe(404)
  expect((await ann.get('/users/ben/avatar')).status).toBe(200)
  expect(await namesIn(ben, '/users/me/blocking')).toEqual([])

  for (const [person, { username: other }] of [
    [ann, ben],
    [ben, ann],
  ]) {
    for (const list of ['followers', 'following', 'posts'])
      expect(await namesIn(person, `/users/${other}/${list}`)).toEqual([])
    for (const list of ['followers', 'following'])
      expect(await namesIn(person, `/users/cat/${list}`)).toEqual([person.username])
    expect(await namesIn(person, '/users', { limit: 1 })).toEqual(['cat', person.username])
    expect(await namesIn(person, '/users', { q: other })).toEqual([])
    expect(await namesIn(person, '/users/me/suggestions')).toEqual([])
    expect(await person.put(`/users/me/following/${other}`)).toMatchObject({ status: 403, body: { code: 'blocked' } })
    expect((await person.put(`/users/me/follow-requests/${other}`)).status).toBe(404)
    for (const list of ['following', 'followers', 'follow-requests']) {
      expect((await person.delete(`/users/me/${list}/${other}`)).status).toBe(204)
    }
    expect((await person.put(`/users/me/muting/${other}`)).status).toBe(200)
    expect((await person.post(`/users/${other}/reports`, { reason: 'spam' })).status).toBe(204)
    expect(await noticesOf(person)).toEqual(['feed.followed cat'])
  }
  expect((await ben.get('/users/me/muting')).body.items).toMatchObject([{ username: 'ann', bio: '', avatar_url: null }])
  expect(await rowsOf(server, 'reports')).toHaveLength(2)
})

test('a block that races a follow, a request, an approval or an import leaves none of them', async ({ server }) => {
  const { feed } = feedWithManualQueue(server)
  for (let round = 0; round < 24; round++) {
    const [ann, ben] = [await addUser(server, `ann${round}`), await addUser(server, `ben${round}`)]
    const pair = { follower_id: ben.id, author_id: ann.id }
    const kind = round % 4
    if (kind >= 2) await changeProfile(feed, ann, { approves_followers: true })
    if (kind === 3) await follows.follow(feed, ben, ann.id)
    const ask = () => follows.follow(feed, ben, ann.id)
    const rival = [ask, () => follows.storeFollow(feed, pair), ask, () => approveRequest(feed, ann, ben.id)][kind]
    const blocking = () => (round % 8 < 4 ? blocks.block(feed, ann, ben.id) : blocks.block(feed, ben, ann.id))
    const racers = round % 3 === 0 ? [blocking, rival, rival] : [rival, blocking, rival]
    for (const { reason } of await Promise.allSettled(racers.map((run) => run()))) {
      if (reason) expect(['blocked', 'follow_request_not_found']).toContain(reason.code)
    }
  }
  for (const table of ['following', 'followers']) expect(await rowsOf(server, table)).toEqual([])
  const kinds = (await rowsOf(server, 'relations')).map((row) => row.kind)
  expect(kinds.toSorted()).toEqual([...Array(24).fill('blocked_by'), ...Array(24).fill('blocking')])
  for (const row of await rowsOf(server, 'profiles'))
    expect(row).toMatchObject({ follower_count: 0, following_count: 0 })
})

test('a mute empties the timeline and silences notices, and the muted person cannot tell', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await follow(ann, ben)
  await publish(ben, 'Hello')
  const before = await profileOf(ann, ben)
  expect(await mute(ann, ben)).toMatchObject({ muted: true, follow_state: 'following', post_count: 1 })
  expect(await profileOf(ann, ben)).toEqual(before)
  await follow(ben, ann)
  expect(await noticesOf(ann)).toEqual([])
  expect(await namesIn(ann, '/users/me/muting')).toEqual(['ben'])
  for (const order of ['ranked', 'latest']) expect(await readTexts(ann, '/feed', { order })).toEqual([])
  expect(await readTexts(ann, '/users/ben/posts')).toEqual(['Hello'])
  await ann.delete('/users/me/muting/ben')
  expect(await readTexts(ann, '/feed', { order: 'latest' })).toEqual(['Hello'])
})
