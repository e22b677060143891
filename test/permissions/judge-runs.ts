import { expectStatus } from '../harness/client.ts'
import { importProblem, uploadProblem } from '../harness/judge.ts'
import { newRun } from '../harness/runs.ts'
import { OWNER_ONLY } from './expected.ts'

export const cases = {
  'POST /runs': {
    expected: OWNER_ONLY(202),
    role: 'setter',
    arrange: async ({ owner }) => ({ body: newRun(await uploadProblem(owner)) }),
  },
  'GET /runs/{id}': {
    expected: OWNER_ONLY(200),
    async arrange({ server, owner }) {
      const { id } = expectStatus(await owner.post('/runs', newRun(await importProblem(server))), 202)
      return { path: `/runs/${id}` }
    },
  },
}
