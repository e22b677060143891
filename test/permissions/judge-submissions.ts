import { importProblem, publishProblem, RIGHT, storeSubmission, uploadProblem } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const SECRET = 'known-to-the-owner'

const sharing = {
  expected: OWNER_ONLY(204),
  async arrange({ server, owner }) {
    return { path: `/submissions/${(await storeSubmission(server, owner, await importProblem(server))).id}/sharing` }
  },
}

export const cases = {
  'PUT /submissions/{id}/sharing': sharing,
  'DELETE /submissions/{id}/sharing': sharing,
  'GET /languages': { expected: ANYONE(200) },
  'GET /admin/judge': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  'GET /admin/judge/unfit-problems': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  'GET /problems/{id}/obstacles': {
    expected: { guest: 404, stranger: 404, owner: 200 },
    role: 'setter',
    arrange: async ({ owner }) => ({ path: `/problems/${(await uploadProblem(owner)).id}/obstacles` }),
  },
  'POST /submissions': [
    {
      expected: OWNER_ONLY(202),
      role: 'setter',
      async arrange({ owner, skip }) {
        needs(skip, 'gcc')
        return { body: { problem_id: (await uploadProblem(owner)).id, language: 'javascript', source: RIGHT } }
      },
    },
    {
      // Not even a mistake tells a stranger that the problem exists.
      expected: OWNER_ONLY(422),
      role: 'setter',
      arrange: async ({ owner }) => ({
        body: { problem_id: (await uploadProblem(owner)).id, language: 'cobol', source: RIGHT },
      }),
    },
  ],
  'GET /submissions': [
    {
      expected: LOGGED_IN(200),
      arrange: async ({ server, owner }) => ({
        secret: (await storeSubmission(server, owner, await importProblem(server))).id,
      }),
    },
    {
      expected: OWNER_ONLY(200),
      role: 'setter',
      arrange: async ({ owner }) => ({ path: `/submissions?problem_id=${(await uploadProblem(owner)).id}` }),
    },
    {
      expected: BY_ROLE(200),
      role: 'setter',
      async arrange({ server, owner }) {
        const problem = await publishProblem(owner)
        const { id } = await storeSubmission(server, await server.signUp('pupil'), problem)
        return { path: `/submissions?author=anyone&problem_id=${problem.id}`, secret: id }
      },
    },
    {
      expected: BY_ROLE(200),
      role: 'setter',
      ownerRole: 'admin',
      arrange: () => ({ path: '/submissions?author=anyone' }),
    },
  ],
  'GET /submissions/{id}': [
    {
      expected: OWNER_ONLY(200),
      role: 'setter',
      ownerRole: 'user',
      async arrange({ server, owner }) {
        const { id } = await storeSubmission(server, owner, await importProblem(server), SECRET)
        return { path: `/submissions/${id}`, secret: SECRET }
      },
    },
    {
      expected: OWNER_ONLY(200),
      role: 'setter',
      async arrange({ server, owner }) {
        const { id } = await storeSubmission(server, await server.signUp('pupil'), await publishProblem(owner), SECRET)
        return { path: `/submissions/${id}`, secret: SECRET }
      },
    },
  ],
}
