import { packageForm, publishProblem, uploadProblem } from '../harness/judge.ts'
import { ANYONE, BY_ROLE, OWNER_ONLY } from './expected.ts'

const HIDDEN = { guest: 404, stranger: 404, owner: 200 }
const SECRET = 'known-to-the-owner'
const WITH_SECRETS = {
  'statement/problem.en.md': `${SECRET} ![](figure.svg)`,
  'statement/figure.svg': `<svg xmlns="http://www.w3.org/2000/svg"><title>${SECRET}</title></svg>`,
  'data/sample/1.in': `${SECRET}\n`,
  'submissions/accepted/double.js': `// ${SECRET}\n`,
}

const publishedProblem = (owner) => publishProblem(owner, WITH_SECRETS)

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
  'GET /problems': {
    expected: ANYONE(200),
    role: 'setter',
    arrange: async ({ owner }) => ({ secret: (await uploadProblem(owner)).id }),
  },
  'GET /problem-tags': {
    expected: ANYONE(200),
    role: 'setter',
    async arrange({ owner }) {
      await owner.patch(`/problems/${(await uploadProblem(owner)).id}`, { revision: 1, tags: [SECRET] })
      return { secret: SECRET }
    },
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
}
