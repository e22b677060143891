import { expectStatus } from '../harness/client.ts'
import { storeContest, storeContestSubmission, storeEntrant, storeStaff } from '../harness/contests.ts'
import { finishWith, importProblem, waitingJudgings } from '../harness/judge.ts'
import { BY_ROLE } from './expected.ts'

const REASON = { reason: 'As agreed' }

/** The owner is a judge, and the stranger is the entrant whose run it is. */
async function withRun({ server, owner, stranger }) {
  await server.stopJobs()
  const contest = await storeContest(server, undefined, { problems: [await importProblem(server)] })
  await storeStaff(server, contest, owner, 'judge')
  const entrant = await storeEntrant(server, contest, 'Owls', { members: [stranger] })
  const run = await storeContestSubmission(server, contest, entrant, stranger, 'A', 0, 'WA')
  return { jury: `/contests/${contest.id}/jury`, runId: run.id }
}

const ofJury = (suffix, body, status = 200) => ({
  expected: BY_ROLE(status),
  arrange: async (context) => ({ path: `${(await withRun(context)).jury}${suffix}`, body }),
})

const ofRun = (suffix, body) => ({
  expected: BY_ROLE(200),
  async arrange(context) {
    const { jury, runId } = await withRun(context)
    const path = `${jury}/runs/${runId}`
    expectStatus(await context.owner.put(`${path}/verdict`, { verdict: 'PE', reason: 'Only a space' }), 200)
    return { path: `${path}${suffix}`, body, secret: 'Only a space' }
  },
})

const ofRejudge = (suffix) => ({
  expected: BY_ROLE(200),
  async arrange(context) {
    const { jury } = await withRun(context)
    const { id } = expectStatus(await context.owner.post(`${jury}/rejudges`, REASON), 202)
    await finishWith(context.server, (await waitingJudgings(context.server))[0], 'AC')
    return { path: `${jury}/rejudges/${id}${suffix}` }
  },
})

export const cases = {
  'GET /contests/{id}/jury/runs': ofJury('/runs'),
  'GET /contests/{id}/jury/runs/{run_id}': ofRun(''),
  'PUT /contests/{id}/jury/runs/{run_id}/verdict': ofRun('/verdict', { verdict: 'AC', ...REASON }),
  'POST /contests/{id}/jury/runs/{run_id}/restore': ofRun('/restore', REASON),
  'POST /contests/{id}/jury/runs/{run_id}/ignore': ofRun('/ignore', REASON),
  'POST /contests/{id}/jury/runs/{run_id}/count': ofRun('/count', REASON),
  'GET /contests/{id}/jury/rejudges': ofJury('/rejudges'),
  'POST /contests/{id}/jury/rejudges': ofJury('/rejudges', REASON, 202),
  'GET /contests/{id}/jury/rejudges/count': ofJury('/rejudges/count'),
  'GET /contests/{id}/jury/rejudges/{rejudge_id}': ofRejudge(''),
  'GET /contests/{id}/jury/rejudges/{rejudge_id}/runs': ofRejudge('/runs'),
  'GET /contests/{id}/jury/rejudges/{rejudge_id}/effect': ofRejudge('/effect'),
  'POST /contests/{id}/jury/rejudges/{rejudge_id}/apply': ofRejudge('/apply'),
  'POST /contests/{id}/jury/rejudges/{rejudge_id}/cancel': ofRejudge('/cancel'),
}

export const confined = Object.keys(cases)
