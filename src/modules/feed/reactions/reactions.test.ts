import { expect } from 'vitest'
import { follow, publish, readPages, readTexts, rowsOf, unfollow } from '../../../../test/harness/feed.ts'
import { comment, edit, noticesOf, signUpAll } from '../../../../test/harness/feed-posts.ts'
import { test } from '../../../../test/harness/server.ts'

test('racing and repeated likes count once for each person, and change no version', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  const path = `/posts/${(await publish(ann, 'Hello')).id}`
  await Promise.all([ben, ben, cat, ben, cat].map((person) => person.put(`${path}/like`)))
  expect((await ben.put(`${path}/like`)).body).toEqual({ liked_by_me: true, like_count: 2 })
  await Promise.all([ben, ben, ann].map((person) => person.delete(`${path}/like`)))
  for (const [reader, liked_by_me] of [
    [cat, true],
    [ben, false],
    [server.guest, false],
  ]) {
    expect((await reader.get(path)).body).toMatchObject({ like_count: 1, liked_by_me, version: 1 })
  }
})

test("a comment is made once for its key, and its writer or the post's author deletes it", async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  const post = await publish(ann, 'Hello')
  const path = `/posts/${post.id}/comments`
  const send = (writer, text) => writer.post(path, { text }, { 'idempotency-key': 'k' })
  const [bens, repeat, cats] = await Promise.all([ben, ben, cat].map((writer) => send(writer, '<b>Hi</b>')))
  expect(repeat.body).toEqual(bens.body)
  expect(bens.body).toMatchObject({ post_id: post.id, author: { id: ben.id }, text: '<b>Hi</b>', can_delete: true })
  for (const [text, code] of [
    ['Other', 'key_reused'],
    ['\n', 'required'],
    ['🇯🇵'.repeat(2001), 'too_long'],
  ]) {
    expect((await send(ben, text)).body.errors).toMatchObject([{ code }])
  }
  const count = async () => (await ann.get(`/posts/${post.id}`)).body.comment_count
  expect(await count()).toBe(2)

  expect((await cat.delete(`${path}/${bens.body.id}`)).status).toBe(403)
  const catsPost = await publish(cat, 'Mine')
  expect((await cat.delete(`/posts/${catsPost.id}/comments/${bens.body.id}`)).status).toBe(404)
  const replies = await Promise.all([ann, ben].map((person) => person.delete(`${path}/${bens.body.id}`)))
  expect(replies.map(({ status }) => status).toSorted()).toEqual([204, 404])
  expect((await ann.delete(`${path}/${cats.body.id}`)).status).toBe(204)
  expect([await count(), await readTexts(ann, path)]).toEqual([0, []])
})

test('lists of comments and likes leave out the blocked and the suspended, in full pages', async ({ server }) => {
  const [ann, ben, root, ...others] = await signUpAll(
    server,
    'ann',
    'ben',
    'root',
    'bens-foe',
    'anns-foe',
    'gone',
    'cat',
  )
  const [bensFoe, annsFoe, gone] = others
  const post = await publish(ann, 'Hello')
  for (const person of [ben, ...others, ann]) {
    server.clock.advance(10)
    await comment(person, post, person.username)
    await person.put(`/posts/${post.id}/like`)
  }
  await ben.put(`/users/me/blocking/${bensFoe.id}`)
  await annsFoe.put(`/users/me/blocking/${ann.id}`)
  await root.patch(`/admin/users/${gone.id}`, { is_suspended: true })
  const list = async (reader, name) =>
    (await readPages(reader, `/posts/${post.id}/${name}`, { limit: 2 })).map((page) =>
      page.map((item) => item.text ?? item.username).join(' '),
    )
  expect(await list(ben, 'comments')).toEqual(['ben cat', 'ann'])
  expect(await list(ben, 'likes')).toEqual(['ann cat', 'ben'])
  expect(await list(bensFoe, 'comments')).toEqual(['bens-foe cat', 'ann'])
  expect(await list(server.guest, 'comments')).toEqual(['ben bens-foe', 'cat ann'])
})

test("a comment notifies the post's author and those it names, unless they may not see it", async ({ server }) => {
  const people = await signUpAll(server, 'ann', 'ben', 'cat', 'foe', 'stranger')
  const [ann, ben, cat, foe, stranger] = people
  for (const person of [ben, cat, foe, stranger]) await follow(person, ann)
  await unfollow(stranger, ann)
  await foe.put(`/users/me/blocking/${ben.id}`)
  const post = await publish(ann, 'Secret', 'followers')
  await comment(ben, post, 'Secret @ann @ben @cat @foe @stranger')
  await comment(ann, post, 'Thanks')
  await ann.put(`/users/me/muting/${cat.id}`)
  await comment(cat, post, 'Muted')
  const notices = await Promise.all(people.map((person) => noticesOf(server, person)))
  const fromBen = (kind) => [{ kind, values: { username: 'ben' }, path: `/feed/posts/${post.id}` }]
  expect(notices).toMatchObject([fromBen('feed.comment'), [], fromBen('feed.comment_mention'), [], []])
  expect(JSON.stringify(notices)).not.toContain('Secret')
})

test("a deleted post's reactions are erased, even those that raced with the deletion", async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const [kept, post] = [await publish(ann, 'Kept'), await publish(ann, 'Gone')]
  for (const each of [kept, post]) await Promise.all([comment(ann, each, 'Hi'), ann.put(`/posts/${each.id}/like`)])
  const path = `/posts/${post.id}`
  await Promise.all([ben.put(`${path}/like`), ann.delete(path), ben.post(`${path}/comments`, { text: 'Late' })])
  await server.drain()
  for (const table of ['likes', 'comments']) {
    expect((await rowsOf(server, table)).map((row) => row.post_id + row.author_id)).toEqual([kept.id])
  }
})

test('people can take back their own comment and like under a post that is hidden from them', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  const post = await publish(ann, 'Hello')
  const path = `/posts/${post.id}`
  const comments = await Promise.all([ben, cat].map((person) => comment(person, post, person.username)))
  for (const person of [ben, cat]) await person.put(`${path}/like`)
  await edit(ann, post, { visibility: 'private' })
  for (const part of ['like', 'like', ...comments.map(({ id }) => `comments/${id}`)]) {
    expect((await ben.delete(`${path}/${part}`)).body.code).toBe('post_not_found')
  }
  expect(await readTexts(ann, `${path}/comments`)).toEqual(['cat'])
  expect((await ann.get(`${path}/likes`)).body.items).toMatchObject([{ id: cat.id }])
  expect((await ann.get(path)).body).toMatchObject({ like_count: 1, comment_count: 1 })
})
