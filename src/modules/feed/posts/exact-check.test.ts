import { expect, vi } from 'vitest'
import { feedWithManualQueue, follow, publish, readPages } from '../../../../test/harness/feed.ts'
import { comment, edit, publishImage, signUpAll } from '../../../../test/harness/feed-posts.ts'
import { test } from '../../../../test/harness/server.ts'
import { exactCheck } from './exact-check.ts'
import { fromPublicId } from './post-ref.ts'
import { publishPost } from './publish.ts'

/** About a subject that the server's own port does not know. */
function publishAbout(server, author, subject, visibility = 'public') {
  const { feed } = feedWithManualQueue(server)
  const subjectDetails = async () => new Map([[subject, { name: null, isSolved: false }]])
  return publishPost({ ...feed, subjectDetails }, author, { text: subject, subject, visibility })
}

const WAYS_TO_HIDE = {
  deletion: ({ ann, post }) => ann.delete(`/posts/${post.id}`),
  restriction: ({ ann, post }) => edit(ann, post, { visibility: 'private' }),
  unfollow: ({ ann, ben }) => ben.delete(`/users/me/following/${ann.id}`),
  removal: ({ ann, ben }) => ann.delete(`/users/me/followers/${ben.id}`),
  'block by the author': ({ ann, ben }) => ann.put(`/users/me/blocking/${ben.id}`),
  'block by the reader': ({ ann, ben }) => ben.put(`/users/me/blocking/${ann.id}`),
  suspension: ({ ann, root }) => root.patch(`/admin/users/${ann.id}`, { is_suspended: true }),
}

test.for(Object.keys(WAYS_TO_HIDE))('after a %s every route answers as for a missing post', async (way, { server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  await server.stopJobs()
  await follow(ben, ann)
  const post = await publishImage(ann, way.startsWith('block') ? 'public' : 'followers')
  const { id: commentId } = await comment(ben, post, 'Mine')
  const ask = (id, imageId) =>
    Promise.all(
      [
        ben.get(`/posts/${id}`),
        ben.patch(`/posts/${id}`, { text: 'a' }),
        ben.delete(`/posts/${id}`),
        ben.put(`/posts/${id}/like`),
        ben.delete(`/posts/${id}/like`),
        ben.get(`/posts/${id}/likes`),
        ben.get(`/posts/${id}/comments`),
        ben.post(`/posts/${id}/comments`, { text: 'a' }),
        ben.delete(`/posts/${id}/comments/${commentId}`),
        ben.post(`/posts/${id}/reports`, { reason: 'spam' }),
        ben.post(`/posts/${id}/comments/${commentId}/reports`, { reason: 'spam' }),
        ben.get(`/media/${imageId}`),
        ben.patch(`/media/${imageId}`, { alt: 'a' }),
      ].map((asking) => asking.then(({ status, body }) => [status, body.code, body.detail])),
    )
  expect((await ben.get(`/media/${post.media[0].id}`)).status).toBe(200)
  await WAYS_TO_HIDE[way]({ ann, ben, root, post })
  const missing = await ask('nothing', 'nothing')
  expect(new Set(missing.map(([status]) => status))).toEqual(new Set([404]))
  expect(await ask(post.id, post.media[0].id)).toEqual(missing)
  expect((await ben.get('/users/ann/posts')).body.items ?? []).toEqual([])
})

test('the subject port is asked once, and one that is absent, failing or late hides the post', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const refs = [fromPublicId((await publish(ann, 'plain')).id)]
  for (const [subject, visibility] of [['open'], ['shut'], ['open'], ['unasked', 'private']]) {
    server.clock.advance(10)
    refs.push(fromPublicId((await publishAbout(server, ann, subject, visibility)).id))
  }
  const pages = await readPages(ben, '/users/ann/posts', { limit: 1 })
  expect(pages).toMatchObject([[{ text: 'plain', subject: null }]])

  const { feed } = feedWithManualQueue(server)
  const seenBy = async (viewer, subjects) =>
    (await exactCheck({ ...feed, subjects }, viewer, refs)).map(({ row }) => row.text)
  const port = vi.fn(async () => new Set(['open', 'unasked']))
  expect(await seenBy(ben, port)).toEqual(['plain', 'open', 'open'])
  expect(await seenBy(ann, port)).toHaveLength(5)
  expect(port.mock.calls).toEqual([[ben, ['open', 'shut']]])
  const throwing = () => {
    throw new Error('Down')
  }
  for (const broken of [undefined, throwing, async () => throwing(), () => new Promise(() => {})]) {
    expect(await seenBy(ben, broken)).toEqual(['plain'])
  }
  expect(server.logs.filter(({ msg }) => msg?.startsWith('subjects could not'))).toHaveLength(3)
})

test('when permission cannot be checked, the read fails', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const post = await publishImage(ann)
  await server.stopJobs()
  await server.app.platform.db.changeSchema((tx) => tx.schema.dropTable('relations').execute())
  for (const path of [`/posts/${post.id}`, `/posts/${post.id}/comments`, `/media/${post.media[0].id}`]) {
    expect((await ben.get(path)).status).toBe(500)
  }
})

test("a post with a subject is in nobody's count but its author's", async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await follow(ben, ann)
  await publish(ann, 'Plain')
  const counts = () => Promise.all([ann, ben].map(async (reader) => (await reader.get('/users/ann')).body.post_count))
  const post = await publishAbout(server, ann, 'shut')
  expect(await counts()).toEqual([2, 1])
  await edit(ann, post, { visibility: 'followers' })
  expect(await counts()).toEqual([2, 1])
  await ann.delete(`/posts/${post.id}`)
  expect(await counts()).toEqual([1, 1])
})
