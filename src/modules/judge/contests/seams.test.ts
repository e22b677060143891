import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { BECAUSE, contestWithJury } from '../../../../test/harness/contest-jury.ts'
import { judgeOf, MINUTE } from '../../../../test/harness/contests.ts'
import { countsOf, finishWith, waitingJudgings } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'
import { releaseNextSlice } from './competing/release.ts'
import { finishContest } from './setup/ending.ts'

test('the end, the thaw, the release, rulings, a rejudge and late verdicts agree when they race', async ({
  server,
}) => {
  await server.stopJobs()
  const starts_at = server.clock.now() - 300 * MINUTE
  const given = await contestWithJury(server, { starts_at, freezes_at: starts_at + 240 * MINUTE })
  const { admin, jude, problem, contest, owls, bats, cats, jury, send, board } = given
  const judge = judgeOf(server)
  const base = `/contests/${contest.id}`
  const [rejudged, overridden] = [await send(owls, 250, 'WA'), await send(owls, 245, 'AC')]
  const [ignored, banned] = [await send(bats, 260, 'WA'), await send(cats, 10, 'AC')]
  const rejudge = expectStatus(await jude.post(`${jury}/rejudges`, BECAUSE), 202)
  for (const judging of await waitingJudgings(server)) {
    await finishWith(server, judging, judging.submission_id === ignored.id ? 'WA' : 'AC')
  }
  const lastSecond = await send(bats, 299.99)
  expect((await admin.post(`${base}/finalize`)).body.code).toBe('contest_unsettled')

  const [replies] = await Promise.all([
    Promise.all([
      admin.post(`${base}/thaw`).then((reply) => releaseNextSlice(judge, contest.id).then(() => reply)),
      jude.post(`${jury}/rejudges/${rejudge.id}/apply`),
      jude.put(`${jury}/runs/${overridden.id}/verdict`, { verdict: 'TLE', ...BECAUSE }),
      jude.post(`${jury}/runs/${ignored.id}/ignore`, BECAUSE),
      admin.put(`${base}/entrants/${banned.entrant_id}/disqualification`, BECAUSE),
      jude.get(`${base}/scoreboard`),
    ]),
    finishWith(server, lastSecond, 'AC'),
    finishContest(judge, { contestId: contest.id, endsAt: contest.ends_at }),
    releaseNextSlice(judge, contest.id),
  ])
  expect(replies.filter(({ status }) => status >= 300).map(({ body }) => body)).toEqual([])

  const standings = [
    ['Owls', 1, 1, 270],
    ['Bats', 2, 1, 299],
  ]
  expect([await board('public'), await board('jury')]).toEqual([standings, standings])
  expect(await countsOf(admin, problem)).toEqual([5, 3])
  expect((await admin.post(`${base}/finalize`)).status).toBeLessThan(300)
  const awards = expectStatus(await server.guest.get(`/clics${base}/awards`), 200)
  expect(awards.find(({ id }) => id.startsWith('first-to-solve')).team_ids).toEqual([rejudged.entrant_id])
})
