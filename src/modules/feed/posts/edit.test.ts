import { expect } from 'vitest'
import { follow, publish, readTexts } from '../../../../test/harness/feed.ts'
import { edit, noticesOf, signUpAll } from '../../../../test/harness/feed-posts.ts'
import { test } from '../../../../test/harness/server.ts'

test('each change raises the version once, and racing changes are both kept', async ({ server }) => {
  const ann = await server.signUp('ann')
  const post = await publish(ann, 'One')
  for (const same of [{}, { text: 'One', visibility: 'public', metadata: null }]) {
    expect(await edit(ann, post, same)).toEqual(post)
  }
  expect(await edit(ann, post, { metadata: { a: 1 } })).toMatchObject({ version: 2, edited_at: null })
  await Promise.all([edit(ann, post, { text: 'Two' }), edit(ann, post, { visibility: 'private' })])
  expect((await ann.get(`/posts/${post.id}`)).body).toEqual({
    ...post,
    text: 'Two',
    visibility: 'private',
    metadata: { a: 1 },
    version: 4,
    edited_at: expect.any(String),
  })
  expect((await server.guest.get('/users/ann')).body.post_count).toBe(0)
  for (const [text, code] of [
    [' ', 'required'],
    ['x'.repeat(2001), 'too_long'],
  ]) {
    expect((await ann.patch(`/posts/${post.id}`, { text })).body.errors).toMatchObject([{ field: 'text', code }])
  }
  await Promise.all([ann.patch(`/posts/${post.id}`, { visibility: 'public' }), ann.delete(`/posts/${post.id}`)])
  expect((await ann.patch(`/posts/${post.id}`, { text: 'Back' })).status).toBe(404)
  expect((await ann.get('/users/ann')).body.post_count).toBe(0)
})

test('widening brings a post back in its place, before and after the queue has run', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await follow(ben, ann)
  const read = () => readTexts(ben, '/feed', { order: 'latest' })
  await read()
  const post = await publish(ann, 'Old', 'private')
  server.clock.advance(10)
  await publish(ann, 'New')
  for (const visibility of ['followers', 'private', 'public']) {
    await edit(ann, post, { visibility })
    const texts = visibility === 'private' ? ['New'] : ['New', 'Old']
    expect(await read()).toEqual(texts)
    await server.drain()
    expect(await read()).toEqual(texts)
  }
})

test('a mention notifies once, only those who may see the post, and quotes nothing', async ({ server }) => {
  const people = await signUpAll(server, 'ann', 'ben', 'cat', 'blocker', 'muter', 'coder')
  const [ann, ben, cat, blocker, muter] = people
  await follow(ben, ann)
  await blocker.put(`/users/me/blocking/${ann.id}`)
  await muter.put(`/users/me/muting/${ann.id}`)
  const counts = () => Promise.all(people.map(async (person) => (await noticesOf(server, person)).length))

  const post = await publish(ann, 'Secret @ann @BEN @ben @cat. @blocker @muter `@coder` @nobody', 'followers')
  expect(post.mentions).toEqual([ann, ben, cat, blocker, muter].map(({ id, username }) => ({ id, username })))
  expect(await counts()).toEqual([0, 1, 0, 0, 0, 0])
  await edit(ann, post, { visibility: 'public' })
  expect(await counts()).toEqual([0, 1, 1, 0, 0, 0])
  await edit(ann, post, { text: 'Secret @ben @coder' })
  expect(await counts()).toEqual([0, 1, 1, 0, 0, 1])
  const [{ kind, values, path }] = await noticesOf(server, ben)
  expect([kind, values, path]).toEqual(['feed.mention', { name: 'ann', username: 'ann' }, `/feed/posts/${post.id}`])
})
