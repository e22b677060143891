import { expect, onTestFinished, vi } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { finishWith, importProblem, storeJudged, storeSubmission } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { insertJudging } from '../submissions/store.ts'
import { RANKING_KEY, SOLVERS_AT_ONCE } from './standings.ts'

async function setUp(server) {
  const admin = await server.signUp('root', 'admin')
  const [ann, ben, cat] = [await server.signUp('ann'), await server.signUp('ben'), await server.signUp('cat')]
  const [one, two] = [await importProblem(server), await importProblem(server, {}, { name: 'other' })]
  const solved = []
  for (const [person, problem] of [
    [ann, one],
    [ann, one],
    [ben, one],
    [ben, two],
    [cat, two],
  ]) {
    solved.push(await storeJudged(server, person, problem, 'AC'))
  }
  await storeJudged(server, admin, one, 'WA')
  async function board() {
    await server.drain()
    const { items } = expectStatus(await admin.get('/ranking?limit=100'), 200)
    return items.map(({ rank, user, solved_count }) => `${rank} ${user.username} ${solved_count}`)
  }
  return { admin, ann, ben, cat, one, two, solved, board }
}

async function loseSet(server) {
  const { sortedSets } = server.app.platform
  await sortedSets.put(RANKING_KEY, [], 1)
  await expect.poll(() => sortedSets.size(RANKING_KEY)).toBe(0)
}

test("equals share a rank, and one's own row comes with every page", async ({ server }) => {
  const { admin, cat, board } = await setUp(server)
  expect(await board()).toEqual(['1 ben 2', '2 ann 1', '2 cat 1'])
  const first = (await cat.get('/ranking?limit=2')).body
  expect(first).toMatchObject({ total_count: 3, me: { rank: 2, solved_count: 1, user: { username: 'cat' } } })
  expect((await admin.get(`/ranking?cursor=${first.next_cursor}`)).body).toMatchObject({
    items: [first.me],
    next_cursor: null,
    me: null,
  })
  expect((await admin.get('/ranking?cursor=-1')).status).toBe(422)
})

test('the ranking follows hiding, publishing and suspension', async ({ server }) => {
  const { admin, ben, two, board } = await setUp(server)
  const before = await board()
  await admin.patch(`/problems/${two.id}`, { visibility: 'hidden' })
  expect(await board()).toEqual(['1 ann 1', '1 ben 1'])
  await admin.patch(`/problems/${two.id}`, { visibility: 'public' })
  expect(await board()).toEqual(before)
  expectStatus(await admin.patch(`/admin/users/${ben.id}`, { is_suspended: true }), 200)
  expect(await board()).toEqual(['1 ann 1', '1 cat 1'])
  expect((await admin.get('/solvers/ben')).status).toBe(404)
  await admin.patch(`/admin/users/${ben.id}`, { is_suspended: false })
  expect(await board()).toEqual(before)
})

test('a new verdict takes a solve back, and a late writer cannot restore it', async ({ server }) => {
  const { cat, two, solved, board } = await setUp(server)
  await board()
  const spies = server.apps.map(({ platform }) => vi.spyOn(platform.sortedSets, 'put'))
  onTestFinished(() => spies.map((spy) => spy.mockRestore()))
  const accepted = [solved.at(-1), await storeJudged(server, cat, two, 'AC')]
  await board()
  const [late] = spies.flatMap((spy) => spy.mock.calls)
  const { db, newId, sortedSets } = server.app.platform
  for (const { id } of accepted) {
    const row = { id: newId(), submission_id: id, number: 2, problem_version: 1, created_at: 0 }
    await db.transaction((tx) => insertJudging(tx, row))
    await finishWith(server, { judgingId: row.id }, 'WA')
  }
  await board()
  await sortedSets.put(...late)
  expect(await board()).toEqual(['1 ben 2', '2 ann 1'])
})

test('a lost set is rebuilt, and hiding a problem reaches all its solvers, over several slices', async ({ server }) => {
  const { admin, one, board } = await setUp(server)
  for (let number = 0; number < 2 * SOLVERS_AT_ONCE; number++) {
    const { user } = await server.app.accounts.createUser({
      username: `pupil${number}`,
      role: 'user',
      withApiKey: true,
    })
    await storeJudged(server, user, one, 'AC')
  }
  const before = await board()
  expect(before).toHaveLength(3 + 2 * SOLVERS_AT_ONCE)
  await loseSet(server)
  await storeJudged(server, admin, one, 'AC')
  expect(await board()).toEqual([before[0], '2 root 1', ...before.slice(1)])
  await admin.patch(`/problems/${one.id}`, { visibility: 'hidden' })
  expect(await board()).toEqual(['1 ben 1', '1 cat 1'])
})

test('a profile tells nothing of a hidden problem', async ({ server }) => {
  const { admin, ann, two, board } = await setUp(server)
  await board()
  async function profile() {
    const [solver, problems, activity] = await Promise.all(
      ['', '/problems', '/activity'].map(async (part) => expectStatus(await ann.get(`/solvers/BEN${part}`), 200)),
    )
    const submitted = activity.days.reduce((sum, day) => sum + day.submission_count, 0)
    return [solver.rank, solver.solved_count, problems.items.map(({ slug }) => slug), submitted]
  }
  expect(await profile()).toEqual([1, 2, ['doubling', 'other'], 2])
  await admin.patch(`/problems/${two.id}`, { visibility: 'hidden' })
  expect(await profile()).toEqual([1, 1, ['doubling'], 1])
  expect((await admin.get('/solvers/me')).body).toMatchObject({ rank: null, solved_count: 0 })
})

test("activity falls on the reader's dates, and counts neither JE nor what waits", async ({ server }) => {
  const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
  const midnight = (Math.floor(server.clock.now() / DAY_MS) - 10) * DAY_MS
  const then = { app: server.app, clock: { now: () => midnight - 60_000 } }
  for (const verdict of ['AC', 'WA', 'JE']) await storeJudged(then, ann, problem, verdict)
  await storeSubmission(then, ann, problem)
  for (const [zone, dayMs] of [
    ['UTC', midnight - DAY_MS],
    ['Asia/Kathmandu', midnight],
  ]) {
    const { days } = (await ann.get(`/solvers/me/activity?time_zone=${zone}`)).body
    const date = new Date(dayMs).toISOString().slice(0, 10)
    expect(days).toHaveLength(365)
    expect(days.filter((day) => day.submission_count)).toEqual([{ date, submission_count: 2, accepted_count: 1 }])
  }
  expect((await ann.get('/solvers/me/activity?time_zone=Mars')).body.errors).toMatchObject([{ field: 'time_zone' }])
})
