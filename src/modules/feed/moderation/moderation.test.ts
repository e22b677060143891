import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { follow, publish, readTexts } from '../../../../test/harness/feed.ts'
import { comment, edit, noticesOf, publishImage, signUpAll } from '../../../../test/harness/feed-posts.ts'
import { test } from '../../../../test/harness/server.ts'

const report = async (reporter, path) => expectStatus(await reporter.post(`${path}/reports`, { reason: 'spam' }), 204)
const queueOf = async (admin) => (await admin.get('/admin/reports')).body.items

test('a reported post keeps its evidence, shows nothing private, and goes with its images when upheld', async ({
  server,
}) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  await follow(ben, ann)
  const post = await publishImage(ann, 'followers')
  await ann.patch(`/media/${post.media[0].id}`, { alt: 'Pills' })
  await edit(ann, post, { text: 'Buy now' })
  await report(ben, `/posts/${post.id}`)
  await edit(ann, post, { text: 'Diary', visibility: 'private' })
  const [filed] = await queueOf(root)
  expect(filed).toMatchObject({
    kind: 'feed.post',
    evidence: 'Buy now\n🖼 Pills',
    thing: { title: '@ann', content: '' },
  })

  expectStatus(await root.post(`/admin/reports/${filed.id}/uphold`, { reason: 'Spam' }), 204)
  for (const path of [`/posts/${post.id}`, `/media/${post.media[0].id}`]) expect((await ann.get(path)).status).toBe(404)
  expect(await noticesOf(server, ann)).toMatchObject([{ kind: 'feed.post_taken_down', values: { reason: 'Spam' } }])
  const audit = (await root.get('/admin/audit')).body.items
  expect(audit).toMatchObject([{ action: 'feed.take_down_post', subject: expect.stringContaining(post.id) }])
})

test('a comment is taken down from the queue or directly, which closes its reports', async ({ server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  const post = await publish(ann, 'Hello')
  const paths = []
  for (const text of ['Rude', 'Ruder', 'Fine'])
    paths.push(`/posts/${post.id}/comments/${(await comment(ben, post, text)).id}`)
  await report(ann, paths[0])
  await report(server.guest, paths[1])
  const filed = (await queueOf(root)).find(({ evidence }) => evidence === 'Rude')
  expect(filed).toMatchObject({ kind: 'feed.comment', thing: { title: '@ben', path: `/feed/posts/${post.id}` } })
  await server.drain()
  const [notice] = (await root.get('/notifications')).body.items
  expect(notice.values).toEqual({ title: '@ben', reported: 'feed.comment' })
  expectStatus(await root.post(`/admin/reports/${filed.id}/uphold`, { reason: 'One' }), 204)
  expectStatus(await root.post(`${paths[1]}/take-down`, { reason: 'Two' }), 204)

  expect(await queueOf(root)).toEqual([])
  expect(await readTexts(ann, `/posts/${post.id}/comments`)).toEqual(['Fine'])
  expect((await ann.get(`/posts/${post.id}`)).body.comment_count).toBe(1)
  expect((await noticesOf(server, ben)).map(({ values }) => values.reason).toSorted()).toEqual(['One', 'Two'])
})

test("a report opens no window on a post's later words, once the admin may not read it", async ({ server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  const post = await publish(ann, 'Reported')
  await report(ben, `/posts/${post.id}`)
  await edit(ann, post, { text: 'For everyone' })
  expect(await queueOf(root)).toMatchObject([{ evidence: 'Reported', thing: { content: 'For everyone' } }])
  await edit(ann, post, { text: 'For friends', visibility: 'followers' })
  expect(await queueOf(root)).toMatchObject([{ evidence: 'Reported', thing: { content: '' } }])
})

test('people who share an address each have their own ten reports an hour', async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  const path = `/posts/${(await publish(ann, 'Hello')).id}`
  for (let count = 0; count < 10; count++) await report(ben, path)
  expectStatus(await ben.post(`/users/${ann.id}/reports`, { reason: 'spam' }), 429)
  for (const reporter of [cat, server.guest]) await report(reporter, path)
})
