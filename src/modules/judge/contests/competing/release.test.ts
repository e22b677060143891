import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import {
  judgeOf,
  MINUTE,
  storeContest,
  storeContestSubmission,
  storeEntrant,
} from '../../../../../test/harness/contests.ts'
import { countsOf, finishWith, publishProblem } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { updateContest } from '../store.ts'
import { RELEASED_AT_ONCE, releaseNextSlice, releaseWhenDue } from './release.ts'

test("a contest's submissions count nowhere else until it has ended and thawed, and then once", async ({ server }) => {
  const [owner, ann] = [await server.signUp('owner', 'setter'), await server.signUp('ann')]
  const problem = await publishProblem(owner)
  const starts_at = server.clock.now() - 100 * MINUTE
  const contest = await storeContest(server, null, { problems: [problem], starts_at, freezes_at: starts_at + MINUTE })
  const entrant = await storeEntrant(server, contest, 'Ann', { members: [ann] })
  const send = (verdict) => storeContestSubmission(server, contest, entrant, ann, 'A', 2, verdict)
  const racing = []
  for (let count = 0; count < RELEASED_AT_ONCE; count++) racing.push(await send(count % 2 ? 'WA' : null))
  const [solved, late] = [await send('AC'), await send()]
  const judge = judgeOf(server)
  async function seenAfter(columns) {
    await judge.db.transaction(async (tx) => {
      await updateContest(tx, contest.id, columns)
      await releaseWhenDue(judge, tx, contest.id)
      await releaseWhenDue(judge, tx, contest.id)
    })
    await server.drain()
    const read = async (path) => (await owner.get(path)).body
    return {
      counts: await countsOf(owner, problem),
      listed: (await read(`/submissions?author=anyone&problem_id=${problem.id}&verdict=AC`)).items.length,
      source: (await owner.get(`/submissions/${solved.id}`)).status,
      ranked: (await read('/ranking')).total_count,
      profile: (await read('/solvers/ann')).solved_count,
      isActive: (await read('/solvers/ann/activity')).days.some((day) => day.submission_count > 0),
      sharing: (await ann.put(`/submissions/${solved.id}/sharing`)).status,
    }
  }

  const nothing = { counts: [0, 0], listed: 0, source: 404, ranked: 0, profile: 0, isActive: false, sharing: 409 }
  expect(await seenAfter({ title: 'Still running' })).toEqual(nothing)
  expect(await seenAfter({ ends_at: starts_at + 50 * MINUTE })).toEqual(nothing)
  const own = expectStatus(await ann.get('/submissions?verdict=AC'), 200)
  expect(own.items).toMatchObject([{ is_withheld: true, time_ms: null }])
  expect(own.items[0].contest).toEqual({
    id: contest.id,
    title: 'Still running',
    label: 'A',
    problem_title: 'Doubling',
  })

  // Verdicts arrive while the release is under way.
  await judge.db.transaction((tx) => updateContest(tx, contest.id, { thawed_at: server.clock.now() }))
  await Promise.all([releaseNextSlice(judge, contest.id), ...racing.map((each) => finishWith(server, each, 'WA'))])
  expect(await seenAfter({ title: 'Thawed' })).toEqual({
    ...{ counts: [RELEASED_AT_ONCE + 1, 1], listed: 1, source: 200 },
    ...{ ranked: 1, profile: 1, isActive: true, sharing: 204 },
  })
  await finishWith(server, late, 'AC')
  expect(await countsOf(owner, problem)).toEqual([RELEASED_AT_ONCE + 2, 2])
})
