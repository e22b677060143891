import { expect, vi } from 'vitest'
import { changeRow, later, readCards, readTimeline, share, sharerAndFollower } from '../../../test/harness/activity.ts'
import { storeTry } from '../../../test/harness/assignments.ts'
import { expectStatus } from '../../../test/harness/client.ts'
import { judgeRun, MINUTE, storeContest, storeEntrant, storeRun, storeStaff } from '../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../test/harness/courses.ts'
import { follow, publish, rowsOf } from '../../../test/harness/feed.ts'
import { finishWith, importProblem, storeJudged } from '../../../test/harness/judge.ts'
import { test } from '../../../test/harness/server.ts'
import { SOLVES_PER_DIGEST } from '../../modules/feed/activity/share.ts'
import { insertJudging } from '../../modules/judge/submissions/store.ts'
import { COMPETITORS_AT_ONCE, shareResults, shareSolve } from './activity.ts'

async function importProblems(server, ...names) {
  const problems = []
  for (const name of names) problems.push(await importProblem(server, { 'statement/problem.en.md': name }, { name }))
  return problems
}

const slugsIn = (cards) => cards.map(({ problems }) => problems.map(({ slug }) => slug))

async function repeat(server, job, payload) {
  const { db, jobs } = server.app.platform
  await Promise.all([1, 2, 3].map(() => db.transaction((tx) => jobs.enqueue(tx, job, payload))))
}

async function rejudge(server, { id }, number, verdict) {
  const { db, newId } = server.app.platform
  const judging = { id: newId(), submission_id: id, number, problem_version: 1, created_at: server.clock.now() }
  await db.transaction((tx) => insertJudging(tx, judging))
  await finishWith(server, { judgingId: judging.id }, verdict)
}

/** It ended a minute ago, and is still frozen. */
function storeFrozen(server, owner, columns) {
  const starts_at = server.clock.now() - 301 * MINUTE
  return storeContest(server, owner, { starts_at, freezes_at: starts_at + 240 * MINUTE, ...columns })
}

test('first solves are shared only by choice, with followers, in one post a day', async ({ server }) => {
  const [ann, ben, cat] = [await server.signUp('ann'), await server.signUp('ben'), await server.signUp('cat')]
  await follow(ben, ann)
  const [old, a, b, c, d] = await importProblems(server, 'old', 'aa', 'bb', 'cc', 'dd')
  expect((await ann.get('/me/activity-sharing')).body).toEqual({ solves: false, results: false })
  expectStatus(await ann.patch('/me/activity-sharing', { solves: 'yes' }), 422)
  const before = await storeJudged(server, ann, old, 'AC')
  expect(await readCards(server, ben)).toEqual([])

  await later(server, 1000)
  expect(await share(ann, { solves: true })).toEqual({ solves: true, results: false })
  await repeat(server, shareSolve, { submissionId: before.id })
  await storeJudged(server, ann, old, 'AC')
  await storeJudged(server, ann, a, 'WA')
  expect(await readCards(server, ben)).toEqual([])

  const first = await storeJudged(server, ann, a, 'AC')
  await repeat(server, shareSolve, { submissionId: first.id })
  const [digest] = await readTimeline(server, ben)
  expect(digest).toMatchObject({ text: '', visibility: 'followers', card: { kind: 'solves' } })
  for (const outsider of [cat, server.guest]) expectStatus(await outsider.get(`/posts/${digest.id}`), 404)
  await storeJudged(server, ann, b, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['aa', 'bb']])

  await later(server, DAY, ann, ben)
  await storeJudged(server, ann, c, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['cc'], ['aa', 'bb']])
  await share(ann, { solves: false })
  await storeJudged(server, ann, d, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['cc'], ['aa', 'bb']])

  const opened = expectStatus(await ann.patch(`/posts/${digest.id}`, { visibility: 'public' }), 200)
  expect((await server.guest.get(`/posts/${digest.id}`)).body.card).toEqual(opened.card)
  expectStatus(await ann.post('/posts', { text: 'Forged', card: { kind: 'solves', ids: [d.id] } }), 422)

  await share(ann, { solves: true })
  expectStatus(await ann.delete(`/posts/${digest.id}`), 204)
  await repeat(server, shareSolve, { submissionId: first.id })
  expect(slugsIn(await readCards(server, ben))).toEqual([['cc']])
})

test('a digest that its author has made public takes no later solve', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const [a, b] = await importProblems(server, 'aa', 'bb')
  await storeJudged(server, ann, a, 'AC')
  const [digest] = await readTimeline(server, ben)
  expectStatus(await ann.patch(`/posts/${digest.id}`, { visibility: 'public' }), 200)
  await later(server, 1000)
  await storeJudged(server, ann, b, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['bb'], ['aa']])
  const { items } = expectStatus(await server.guest.get('/users/ann/posts'), 200)
  expect(slugsIn(items.map(({ card }) => card))).toEqual([['aa']])
})

test('an accept whose result has just been held does not stop a first solve', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const [problem] = await importProblems(server, 'aa')
  const course = await storeCourse(server, await server.signUp('olga'), { students: [ann] })
  const work = await storeAssignment(server, course, [problem], { holds_results: 1 })
  // As just after the hold was set: no job has withheld the submission yet.
  const held = await storeTry(server, work, ann, 'A', 'AC')
  await later(server, 1000)
  await changeRow(server, 'submissions', held, { is_withheld: 0 })
  await storeJudged(server, ann, problem, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['aa']])
})

test('solves that race join one digest, and a full or deleted one is followed by another', async ({ server }) => {
  const { ann } = await sharerAndFollower(server)
  const solve = (index) => {
    const { modules, platform } = server.apps[index % server.apps.length]
    return modules.feed.activity.share({ kind: 'solves', id: platform.newId(), userIds: [ann.id], atMs: Infinity })
  }
  const sizes = async () =>
    (await rowsOf(server, 'posts'))
      .flatMap(({ card }) => (card ? JSON.parse(card).ids.length : []))
      .sort((x, y) => x - y)
  await Promise.all(Array.from({ length: SOLVES_PER_DIGEST + 2 }, (_, index) => solve(index)))
  expect(await sizes()).toEqual([2, SOLVES_PER_DIGEST])
  for (const { id } of await readTimeline(server, ann)) expectStatus(await ann.delete(`/posts/${id}`), 204)
  await solve(0)
  expect(await sizes()).toEqual([1])
})

test('a rejudge corrects a digest at once, and a port that fails hides it', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const [a, b] = await importProblems(server, 'aa', 'bb')
  const [ofA, ofB] = [await storeJudged(server, ann, a, 'AC'), await storeJudged(server, ann, b, 'WA')]
  await server.drain()
  await rejudge(server, ofB, 2, 'AC')
  const [{ id, card }] = await readTimeline(server, ben)
  expect(slugsIn([card])).toEqual([['aa', 'bb']])

  await rejudge(server, ofA, 2, 'WA')
  expect(slugsIn([(await ben.get(`/posts/${id}`)).body.card])).toEqual([['bb']])
  await rejudge(server, ofB, 3, 'WA')
  expectStatus(await ben.get(`/posts/${id}`), 404)
  expect(await readCards(server, ann)).toEqual([{ kind: 'unavailable' }])
  await rejudge(server, ofA, 3, 'AC')
  expect(slugsIn(await readCards(server, ben))).toEqual([['aa']])

  await publish(ann, 'Plain')
  for (const { modules } of server.apps)
    vi.spyOn(modules.judge.activity, 'describe').mockRejectedValue(new Error('Down'))
  expect((await ben.get('/feed?order=latest')).body).toMatchObject({
    items: [{ text: 'Plain' }],
    degraded: ['subjects'],
  })
})

test('a result is shared after the thaw, once, and follows the scoreboard', async ({ server }) => {
  const { ann, ben } = await sharerAndFollower(server)
  const [olga, cat, dan] = [
    await server.signUp('olga', 'setter'),
    await server.signUp('cat'),
    await server.signUp('dan'),
  ]
  await Promise.all([follow(ben, cat), follow(ben, dan), share(dan)])
  const contest = await storeFrozen(server, olga, { max_team_size: 3 })
  const owls = await storeEntrant(server, contest, 'Owls', { members: [ann, cat] })
  const rivals = await storeEntrant(server, contest, 'Rivals')
  await storeEntrant(server, contest, 'Absent', { members: [dan] })
  await storeRun(server, contest, rivals, 'A', 10, 'AC')
  await storeRun(server, contest, owls, 'A', 20, 'AC')
  const frozen = await storeRun(server, contest, owls, 'B', 250, 'AC')
  expectStatus(await olga.post(`/contests/${contest.id}/finalize`), 200)
  await repeat(server, shareResults, { contestId: contest.id })
  expect(await readCards(server, ann)).toEqual([])

  await olga.post(`/contests/${contest.id}/thaw`)
  await later(server, 1000)
  await share(cat)
  await repeat(server, shareResults, { contestId: contest.id })
  const result = { kind: 'result', team: 'Owls', rank: 1, ranked_count: 3, solved: 2, problem_count: 2, score: 2 }
  expect(await readTimeline(server, ben)).toMatchObject([
    { author: { id: ann.id }, visibility: 'followers', card: { ...result, contest: { id: contest.id, title: 'Cup' } } },
  ])

  await olga.post(`/contests/${contest.id}/reopen`, { reason: 'An appeal' })
  await judgeRun(server, frozen, 'WA')
  expect(await readCards(server, ben)).toMatchObject([{ rank: 2, solved: 1 }])
  const pathOf = ({ id }) => `/contests/${contest.id}/entrants/${id}`
  await olga.put(`${pathOf(rivals)}/disqualification`, { reason: 'Copied' })
  expect(await readCards(server, ben)).toMatchObject([{ rank: 1, ranked_count: 2 }])
  await olga.put(`${pathOf(owls)}/disqualification`, { reason: 'Copied' })
  expect(await readCards(server, ben)).toEqual([])
  await olga.delete(`${pathOf(owls)}/disqualification`)
  await olga.patch(pathOf(owls), { is_official: false })
  expect(await readCards(server, ben)).toMatchObject([{ rank: null, solved: 1 }])
})

test('a contest with no freeze shares its results when it ends, to the last of many entrants', async ({ server }) => {
  const olga = await server.signUp('olga', 'setter')
  const crowd = []
  for (let index = 0; index < COMPETITORS_AT_ONCE; index++) {
    crowd.push((await server.app.accounts.createUser({ username: `p${index}x`, role: 'user', withApiKey: false })).user)
  }
  const { ann, ben } = await sharerAndFollower(server)
  const contest = await storeContest(server, olga, { rules: 'ioi' })
  await storeRun(server, contest, await storeEntrant(server, contest, 'Crowd', { members: crowd }), 'A', 0, 'AC')
  await storeRun(server, contest, await storeEntrant(server, contest, 'Ann', { members: [ann] }), 'A', 0, 'WA', {
    share: 0.4,
  })
  const ends_at = new Date(contest.ends_at + MINUTE).toISOString()
  expectStatus(await olga.post(`/contests/${contest.id}/extend`, { ends_at }), 200)
  expect(await readCards(server, ben)).toEqual([])
  await later(server, 301 * MINUTE, ben)
  expect(await readCards(server, ben)).toMatchObject([{ rank: 2, score: 40, team: null, contest: { rules: 'ioi' } }])
})

test('an organiser announces an open contest, and its card follows it', async ({ server }) => {
  const [olga, jury, ben] = [
    await server.signUp('olga', 'setter'),
    await server.signUp('jury'),
    await server.signUp('ben'),
  ]
  await follow(ben, olga)
  const contest = await storeContest(server, olga, { starts_at: server.clock.now() + DAY })
  const closed = await storeContest(server, olga, { entry: 'invitation' })
  await storeStaff(server, contest, jury, 'judge')
  const announce = (person, { id }, key) =>
    person.post('/feed/contest-announcements', { contest_id: id }, key && { 'idempotency-key': key })
  expectStatus(await announce(jury, contest), 403)
  expect((await announce(olga, closed)).body.code).toBe('contest_not_open_to_all')

  const post = expectStatus(await announce(olga, contest, 'once'), 201)
  expect(post.card.contest).toMatchObject({
    title: 'Cup',
    phase: 'upcoming',
    starts_at: new Date(contest.starts_at).toISOString(),
  })
  expect((await announce(olga, contest, 'once')).body).toEqual(post)
  expectStatus(await announce(olga, await storeContest(server, olga), 'once'), 422)
  expect(await readTimeline(server, ben)).toMatchObject([post])

  await changeRow(server, 'contests', contest, { title: 'Grand Cup', starts_at: server.clock.now() - MINUTE })
  expect((await server.guest.get(`/posts/${post.id}`)).body.card.contest).toMatchObject({
    title: 'Grand Cup',
    phase: 'running',
  })
  expectStatus(await olga.delete(`/contests/${contest.id}`), 204)
  expect(await readCards(server, ben)).toEqual([])
})
