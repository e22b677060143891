import { expect } from 'vitest'
import { expectStatus } from '../harness/client.ts'
import { follow, publish, unfollow } from '../harness/feed.ts'
import { block, mute } from '../harness/feed-people.ts'
import { comment, signUpAll } from '../harness/feed-posts.ts'
import { inboxOf } from '../harness/inbox.ts'
import { test } from '../harness/server.ts'

const allFrom = (name) => ['feed.comment', 'feed.followed', 'feed.mention'].map((kind) => `${kind} ${name}`)

test('a block, a mute or a suspension hides earlier notices and their count, at once and until it ends', async ({
  server,
}) => {
  const [ann, ben, cat, root] = await signUpAll(server, 'ann', 'ben', 'cat', 'root')
  const post = await publish(ann, 'Hello')
  for (const person of [ben, cat]) {
    await follow(person, ann)
    await comment(person, post, 'Hi')
    await publish(person, 'Ask @ann')
  }
  await server.drain()
  const all = [...allFrom('ben'), ...allFrom('cat')].toSorted()
  expect(await inboxOf(ann)).toEqual(all)

  const stream = await ann.live(`notifications:${ann.id}`)
  for (const [begin, end] of [
    [() => block(ann, ben), () => ann.delete(`/users/me/blocking/${ben.id}`)],
    [() => block(ben, ann), () => ben.delete(`/users/me/blocking/${ann.id}`)],
    [() => mute(ann, ben), () => ann.delete(`/users/me/muting/${ben.id}`)],
  ]) {
    const heard = stream.events.length
    await begin()
    expect(await inboxOf(ann)).toEqual(allFrom('cat'))
    await end()
    expect(await inboxOf(ann)).toEqual(all)
    await expect.poll(() => stream.events.length).toBe(heard + 2)
  }
  await stream.close()

  expectStatus(await ann.get('/people/CAT'), 200)
  expectStatus(await root.patch(`/admin/users/${cat.id}`, { is_suspended: true }), 200)
  expect(await inboxOf(ann)).toEqual(allFrom('ben'))
  for (const name of ['cat', 'nobody'])
    expect(expectStatus(await ann.get(`/people/${name}`), 404).code).toBe('user_not_found')
})

test('a notice goes with the post or comment that the reader can no longer open, also with the judge off', async ({
  server,
}) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await follow(ann, ben)
  const [restricted, deleted] = [await publish(ben, 'For @ann', 'followers'), await publish(ben, 'Also @ann')]
  await comment(ben, restricted, 'Look, @ann')
  const own = await publish(ann, 'Mine')
  const regretted = await comment(ben, own, 'Oops')
  await comment(ben, own, 'Nice')
  await server.drain()
  expect(await inboxOf(ann)).toHaveLength(5)

  await unfollow(ann, ben)
  await ben.delete(`/posts/${deleted.id}`)
  await ben.delete(`/posts/${own.id}/comments/${regretted.id}`)
  expect(await inboxOf(ann)).toEqual(['feed.comment ben'])
  await server.restart({ TOKIBA_MODULES: 'feed' })
  expect(await inboxOf(ann)).toEqual(['feed.comment ben'])
  expect((await ann.get('/notifications?category=mentions')).body).toEqual({ items: [], next_cursor: null })
})
