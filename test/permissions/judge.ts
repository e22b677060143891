import { importProblem, packageForm, RIGHT, storeSubmission, uploadProblem } from '../harness/judge.ts'
import { needs } from '../harness/needs.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const HIDDEN = { guest: 404, stranger: 404, owner: 200 }
const SECRET = 'known-to-the-owner'
const WITH_SECRETS = {
  'statement/problem.en.md': `${SECRET} ![](figure.svg)`,
  'statement/figure.svg': `<svg xmlns="http://www.w3.org/2000/svg"><title>${SECRET}</title></svg>`,
  'data/sample/1.in': `${SECRET}\n`,
  'submissions/accepted/double.js': `// ${SECRET}\n`,
}

async function publishedProblem(owner) {
  const problem = await uploadProblem(owner, WITH_SECRETS)
  await owner.patch(`/problems/${problem.id}`, { visibility: 'public' })
  return problem
}

/** Solutions are secret while the problem is hidden, even if they are open, and by default once it is public. */
const solutionCases = (toRequest) =>
  [
    async (owner) => {
      const problem = await uploadProblem(owner, WITH_SECRETS)
      await owner.patch(`/problems/${problem.id}`, { are_solutions_open: true })
      return problem
    },
    publishedProblem,
  ].map((makeProblem) => ({
    expected: HIDDEN,
    role: 'setter',
    async arrange({ owner }) {
      const path = `/problems/${(await makeProblem(owner)).id}/solutions`
      return toRequest(path, (await owner.get(path)).body.items[0])
    },
  }))

const ofHiddenProblem = (toPath) => ({
  expected: HIDDEN,
  role: 'setter',
  async arrange({ owner }) {
    const { id } = await uploadProblem(owner, WITH_SECRETS)
    return { path: toPath((await owner.get(`/problems/${id}`)).body), secret: SECRET }
  },
})

export const cases = {
  'GET /languages': { expected: ANYONE(200) },
  'GET /admin/judge': { expected: BY_ROLE(200), role: 'setter', ownerRole: 'admin' },
  'GET /problems': {
    expected: ANYONE(200),
    role: 'setter',
    arrange: async ({ owner }) => ({ secret: (await uploadProblem(owner)).id }),
  },
  'POST /problems/import': {
    expected: BY_ROLE(201),
    ownerRole: 'setter',
    arrange: async () => ({ body: await packageForm() }),
  },
  'GET /problems/{id}': [
    ofHiddenProblem(({ id }) => `/problems/${id}`),
    ofHiddenProblem(({ slug }) => `/problems/${slug}`),
  ],
  'PATCH /problems/{id}': [
    {
      expected: OWNER_ONLY(200),
      role: 'setter',
      arrange: async ({ owner }) => ({
        path: `/problems/${(await uploadProblem(owner)).id}`,
        body: { visibility: 'public' },
      }),
    },
    {
      expected: BY_ROLE(200),
      role: 'setter',
      arrange: async ({ owner }) => ({
        path: `/problems/${(await publishedProblem(owner)).id}`,
        body: { are_solutions_open: true },
      }),
    },
  ],
  'GET /problems/{id}/files/{file_id}': ofHiddenProblem(
    ({ statements }) => /src="\/api\/v1([^"]+)"/.exec(statements[0].html)[1],
  ),
  'GET /problems/{id}/samples/{number}/{part}': ofHiddenProblem(({ id }) => `/problems/${id}/samples/1/input`),
  'GET /problems/{id}/package': [uploadProblem, publishedProblem].map((makeProblem) => ({
    expected: OWNER_ONLY(200),
    role: 'setter',
    arrange: async ({ owner }) => ({
      path: `/problems/${(await makeProblem(owner)).id}/package`,
      secret: 'data/secret/',
    }),
  })),
  'GET /problems/{id}/solutions': solutionCases((path, { id }) => ({ path, secret: id })),
  'GET /problems/{id}/solutions/{file_id}': solutionCases((path, { id }) => ({
    path: `${path}/${id}`,
    secret: SECRET,
  })),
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
        const problem = await publishedProblem(owner)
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
        const { id } = await storeSubmission(
          server,
          await server.signUp('pupil'),
          await publishedProblem(owner),
          SECRET,
        )
        return { path: `/submissions/${id}`, secret: SECRET }
      },
    },
  ],
}
