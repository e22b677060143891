import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { BECAUSE } from '../../../../../test/harness/contest-jury.ts'
import {
  judgeOf,
  MINUTE,
  storeContest,
  storeContestSubmission,
  storeEntrant,
  storeStaff,
} from '../../../../../test/harness/contests.ts'
import { changeAnswer, uploadProblem } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { finishContest } from '../setup/ending.ts'

/** Eve's contest has ended and opened Sam's problem, which Sam has since hidden and reworked. */
async function reworkedAfterContest(server) {
  await server.stopJobs()
  const [sam, eve] = [await server.signUp('sam', 'setter'), await server.signUp('eve', 'setter')]
  const ann = await server.signUp('ann')
  const problem = await uploadProblem(sam)
  const starts_at = server.clock.now() - 400 * MINUTE
  const contest = await storeContest(server, eve, { problems: [problem], starts_at })
  await storeStaff(server, contest, sam, 'judge')
  const owls = await storeEntrant(server, contest, 'Owls', { members: [ann] })
  const run = await storeContestSubmission(server, contest, owls, ann, 'A', 5, 'WA')
  const end = () => finishContest(judgeOf(server), { contestId: contest.id, endsAt: contest.ends_at })
  await end()
  const exam = await storeContest(server, sam, { problems: [problem], starts_at: server.clock.now() + MINUTE })
  const { revision } = expectStatus(await ann.get(`/problems/${problem.id}`), 200)
  expectStatus(await sam.patch(`/problems/${problem.id}`, { revision, title: 'Exam 1', visibility: 'hidden' }), 200)
  await changeAnswer(sam, problem)
  return { sam, eve, ann, problem, contest, exam, run, end }
}

test('a problem that is hidden again leaves the contests that have ended, and stays in the others', async ({
  server,
}) => {
  const { sam, eve, ann, problem, contest, exam, run, end } = await reworkedAfterContest(server)
  const base = `/contests/${contest.id}`
  for (const person of [ann, eve]) {
    expect((await person.get(`${base}/problems/A`)).body.code).toBe('contest_problem_closed')
    expect((await person.get(`/problems/${problem.id}/samples/1/input`)).status).toBe(404)
    for (const path of [`${base}/problems`, `${base}/scoreboard`, `/submissions/${run.id}`]) {
      expect(JSON.stringify(expectStatus(await person.get(path), 200))).not.toContain('Exam 1')
    }
  }
  const titlesIn = async (person, { id }) =>
    expectStatus(await person.get(`/contests/${id}/jury/similarity`), 200).problems.map((each) => each.titles)
  expect([await titlesIn(eve, contest), await titlesIn(sam, exam)]).toEqual([[{}], [{ en: 'Exam 1' }]])
  server.clock.advance(MINUTE)
  expect((await ann.get(`/contests/${exam.id}/problems/A`)).body.title).toBe('Exam 1')

  expectStatus(await sam.delete(`/contests/${exam.id}`), 204)
  await end()
  expect((await ann.get(`/problems/${problem.id}`)).status).toBe(404)
})

test('a jury learns nothing of the new tests of a problem that it has lost', async ({ server }) => {
  const { sam, eve, contest, run } = await reworkedAfterContest(server)
  const jury = `/contests/${contest.id}/jury`
  for (const filter of [{}, { run_id: run.id }, { problem_id: contest.problems[0].id }]) {
    const refused = await eve.post(`${jury}/rejudges`, { ...filter, ...BECAUSE })
    expect(refused.body.code).toBe('rejudge_problem_recalled')
  }
  expectStatus(await eve.put(`${jury}/runs/${run.id}/verdict`, { verdict: 'AC', ...BECAUSE }), 200)
  expect((await eve.get(`/submissions/${run.id}`)).body).toMatchObject({ verdict: 'AC', problem_version: 1 })
  const [listed] = expectStatus(await eve.get(`/clics/contests/${contest.id}/problems`), 200)
  expect([listed.name, listed.test_data_count, listed.time_limit]).toEqual(['Doubling', 0, undefined])
  expectStatus(await sam.post(`${jury}/rejudges`, { includes_overridden: true, ...BECAUSE }), 202)
})
