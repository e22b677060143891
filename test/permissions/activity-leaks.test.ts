import { expect } from 'vitest'
import { changeRow, readCards, readTimeline, sharerAndFollower } from '../harness/activity.ts'
import { storeTry } from '../harness/assignments.ts'
import { expectStatus } from '../harness/client.ts'
import { MINUTE, storeContest, storeContestSubmission, storeEntrant, storeRun } from '../harness/contests.ts'
import { storeAssignment, storeCourse } from '../harness/courses.ts'
import { rowsOf } from '../harness/feed.ts'
import { importProblem, storeJudged } from '../harness/judge.ts'
import { holding, PACKAGE, PLANTED, walkAs } from '../harness/leaks.ts'
import { requestsFor } from '../harness/route-walk.ts'
import { test } from '../harness/server.ts'

function storeEnded(server, owner, columns) {
  const starts_at = server.clock.now() - 301 * MINUTE
  return storeContest(server, owner, { starts_at, freezes_at: starts_at + 240 * MINUTE, ...columns })
}

test('a hidden problem, a frozen run, a contest by invitation and course work make no post', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const olga = await server.signUp('olga', 'setter')
  const open = await importProblem(server)
  await storeJudged(server, ann, await importProblem(server, PACKAGE, { name: 'secret', visibility: 'hidden' }), 'AC')

  const frozen = await storeEnded(server, olga, { problems: [open] })
  await storeContestSubmission(
    server,
    frozen,
    await storeEntrant(server, frozen, 'Ann', { members: [ann] }),
    ann,
    'A',
    250,
    'AC',
  )

  const closed = await storeEnded(server, olga, { entry: 'invitation' })
  await storeRun(server, closed, await storeEntrant(server, closed, 'Ann', { members: [ann] }), 'A', 10, 'AC')
  expectStatus(await olga.post(`/contests/${closed.id}/thaw`), 200)

  const homework = await importProblem(server, { 'statement/problem.en.md': 'Homework' }, { name: 'homework' })
  const course = await storeCourse(server, olga, { students: [ann] })
  await storeTry(server, await storeAssignment(server, course, [homework]), ann, 'A', 'AC')
  await server.drain()
  expect(await rowsOf(server, 'posts')).toEqual([])

  // It is a first solve whatever the frozen run's verdict, or the lack of a post would tell that verdict.
  await storeJudged(server, ann, open, 'AC')
  await server.drain()
  expect(await rowsOf(server, 'posts')).toHaveLength(1)
  expectStatus(await olga.post(`/contests/${frozen.id}/thaw`), 200)
  expect(await readCards(server, ben)).toMatchObject([{ kind: 'result' }, { problems: [{ id: open.id }] }])
})

test('what is hidden later, or while the judge is off, is on no route of the feed', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const root = await server.signUp('root', 'admin')
  const planted = { title: PLANTED.title, contest: 'Planted Cup' }
  const problem = await importProblem(server, PACKAGE)
  await storeJudged(server, ann, problem, 'AC')
  const contest = await storeEnded(server, root, { title: planted.contest })
  await storeRun(server, contest, await storeEntrant(server, contest, 'Ann', { members: [ann] }), 'A', 10, 'AC')
  expectStatus(await root.post(`/contests/${contest.id}/thaw`), 200)
  const announcement = expectStatus(await root.post('/feed/contest-announcements', { contest_id: contest.id }), 201)
  const ids = [announcement, ...(await readTimeline(server, ben))].map(({ id }) => id)
  expect(ids).toHaveLength(3)

  const known = { named: {}, queries: {}, after: { posts: ids, users: [ann.id, root.id] } }
  const requests = (await requestsFor(server, known)).filter(
    ({ method, path }) => method === 'GET' && /^\/(feed|posts|users|notifications)/.test(path),
  )
  async function found() {
    const answers = await walkAs(server, { guest: server.guest, ben }, requests)
    const marks = { ...planted, ...Object.fromEntries(ids.map((id) => [id, id])) }
    // A refusal may repeat the address that was asked for.
    const granted = Object.fromEntries(Object.entries(answers).filter(([, answer]) => answer.startsWith('200')))
    return [...holding(answers, Object.keys(planted), planted), ...holding(granted, ids, marks)]
  }
  expect(await found()).toEqual(
    expect.arrayContaining([
      'title in ben: GET /feed',
      'contest in ben: GET /feed',
      `contest in guest: GET /posts/${ids[0]}`,
    ]),
  )

  await server.restart({ TOKIBA_MODULES: 'feed' })
  expect(await found()).toEqual([])
  expect(await readCards(server, ann)).toEqual([{ kind: 'unavailable' }, { kind: 'unavailable' }])
  expectStatus(await ann.get('/me/activity-sharing'), 404)
  await server.restart({ TOKIBA_MODULES: '' })
  expect(await readCards(server, ben)).toHaveLength(2)

  const running = await storeContest(server, root, { problems: [problem] })
  expect(await readCards(server, ben)).toMatchObject([{ kind: 'result' }])
  expectStatus(await root.delete(`/contests/${running.id}`), 204)

  // No job and no event: the reads alone must hold.
  await changeRow(server, 'problems', problem, { visibility: 'hidden' })
  await changeRow(server, 'contests', contest, { entry: 'invitation' })
  expect(await found()).toEqual([])
})
