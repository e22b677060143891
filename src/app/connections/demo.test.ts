import { expect } from 'vitest'
import { readTimeline } from '../../../test/harness/activity.ts'
import { expectStatus } from '../../../test/harness/client.ts'
import { storeJudged } from '../../../test/harness/judge.ts'
import { test } from '../../../test/harness/server.ts'
import { listAbout } from '../../../test/harness/spoilers.ts'

test('the samples show spoilers, activity and shared solutions beside a running contest', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  expect(expectStatus(await root.post('/admin/demo'), 200).added).toMatchObject({ solutions: 3, posts: 12 })
  expect(expectStatus(await root.post('/admin/demo'), 200).added).toMatchObject({ solutions: 0, posts: 0 })
  const timeline = await readTimeline(server, root)
  expect(timeline.flatMap(({ card }) => card?.problems.length ?? []).toSorted()).toEqual([1, 2])
  expect(timeline.filter((post) => post.is_covered)).toHaveLength(2)

  const problem = expectStatus(await ann.get('/problems/sum-of-two'), 200)
  expect(problem).toMatchObject({ difficulty: 1, tags: ['basics', 'math'] })
  expect((await listAbout(ann, problem)).items).toMatchObject([{ is_covered: true, text: '' }])
  await storeJudged(server, ann, problem, 'AC')
  expect((await listAbout(ann, problem)).items).toMatchObject([{ is_covered: false }])

  const { items: shared } = expectStatus(await ann.get('/submissions?author=sharing'), 200)
  expect(shared).toMatchObject(Array(3).fill({ verdict: 'AC' }))
  expect(expectStatus(await ann.get(`/submissions/${shared[0].id}`), 200).source).toContain('print')
  expect(expectStatus(await ann.get('/contests'), 200).items).toMatchObject([{ phase: 'running' }])
  expectStatus(await ann.get('/problems/sum-of-two/solutions'), 200)
  expectStatus(await ann.get('/problems/egg-cartons/solutions'), 404)
})
