import { expectStatus } from '../harness/client.ts'
import { publishProblem, storeSubmission } from '../harness/judge.ts'
import { BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

/** A public problem of the owner's, and a pupil's submission to it. Nothing is judged. */
async function submitted({ server, owner }) {
  await server.stopJobs()
  const problem = await publishProblem(owner)
  return { problem, submission: await storeSubmission(server, await server.signUp('pupil'), problem) }
}

async function started(context) {
  const { problem } = await submitted(context)
  return expectStatus(await context.owner.post('/rejudges', { problem_id: problem.id }), 202).id
}

const ofRejudge = (suffix) => ({
  expected: OWNER_ONLY(200),
  role: 'setter',
  arrange: async (context) => ({ path: `/rejudges/${await started(context)}${suffix}` }),
})

const ofSolver = (suffix) => ({
  expected: LOGGED_IN(200),
  arrange: ({ owner }) => ({ path: `/solvers/${owner.username}${suffix}` }),
})

export const cases = {
  'GET /rejudges/count': {
    expected: BY_ROLE(200),
    role: 'setter',
    arrange: async (context) => ({ path: `/rejudges/count?problem_id=${(await submitted(context)).problem.id}` }),
  },
  'POST /rejudges': [
    {
      expected: OWNER_ONLY(202),
      role: 'setter',
      arrange: async (context) => ({ body: { submission_id: (await submitted(context)).submission.id } }),
    },
    {
      expected: BY_ROLE(202),
      role: 'setter',
      ownerRole: 'admin',
      arrange: async (context) => ({ body: (await submitted(context)) && {} }),
    },
  ],
  'GET /rejudges': {
    expected: LOGGED_IN(200),
    role: 'setter',
    arrange: async (context) => ({ secret: await started(context) }),
  },
  'GET /rejudges/{id}': ofRejudge(''),
  'GET /rejudges/{id}/submissions': ofRejudge('/submissions'),
  'POST /rejudges/{id}/cancel': ofRejudge('/cancel'),
  'GET /ranking': { expected: LOGGED_IN(200) },
  'GET /solvers': { expected: LOGGED_IN(200) },
  'GET /solvers/{username}': ofSolver(''),
  'GET /solvers/{username}/problems': ofSolver('/problems'),
  'GET /solvers/{username}/activity': ofSolver('/activity'),
}
