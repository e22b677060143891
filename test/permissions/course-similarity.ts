import { expectStatus } from '../harness/client.ts'
import { storeCourse, storeMember } from '../harness/courses.ts'
import { assignmentWithCopy, contestWithCopy, runCheck } from '../harness/similarity.ts'
import { BY_ROLE, OWNER_ONLY } from './expected.ts'

const TEMPLATES = { templates: [{ language: 'c', source: 'int given;' }] }

/** The owner is an assistant, and the stranger is a student of a pair. */
async function asAssistant({ server, owner, stranger }) {
  const made = await assignmentWithCopy(server, await server.signUp('tess'), await server.signUp('ann'), stranger)
  await storeMember(server, made.course, owner, 'assistant')
  return made
}

/** The owner is the teacher, and the stranger teaches another course. */
async function asTeacher({ server, owner, stranger }) {
  await storeCourse(server, stranger)
  return assignmentWithCopy(server, owner, await server.signUp('ann'), await server.signUp('ben'))
}

/** The owner is a judge, and the stranger is an entrant of a pair. */
const asJudge = ({ server, owner, stranger }) => contestWithCopy(server, owner, stranger)

const ROUTES = {
  'GET ': [200, async () => ({ suffix: '' })],
  'POST ': [202, async () => ({ suffix: '' })],
  'GET /pairs': [
    200,
    async ({ server, owner }, { path }) => ({ suffix: '/pairs', secret: (await runCheck(server, owner, path))[0].id }),
  ],
  'GET /pairs/{pair_id}': [
    200,
    async ({ server, owner }, { path }) => ({
      suffix: `/pairs/${(await runCheck(server, owner, path))[0].id}`,
      secret: 'readNumbers',
    }),
  ],
  'GET /templates/{problem_id}': [
    200,
    async ({ owner }, { path, problemId }) => {
      expectStatus(await owner.put(`${path}/templates/${problemId}`, TEMPLATES), 200)
      return { suffix: `/templates/${problemId}`, secret: 'int given' }
    },
  ],
  'PUT /templates/{problem_id}': [
    200,
    async (_, { problemId }) => ({ suffix: `/templates/${problemId}`, body: TEMPLATES }),
  ],
}

function casesAt(base, settings) {
  return Object.fromEntries(
    Object.entries(ROUTES).map(([route, [status, finish]]) => [
      route.replace(' ', ` ${base}`),
      settings.map(([expected, begin]) => ({
        expected: expected(status),
        async arrange(context) {
          const made = await begin(context)
          const { suffix, ...request } = await finish(context, made)
          return { path: made.path + suffix, ...request }
        },
      })),
    ]),
  )
}

const ofContests = casesAt('/contests/{id}/jury/similarity', [[BY_ROLE, asJudge]])

export const cases = {
  ...casesAt('/assignments/{id}/similarity', [
    [BY_ROLE, asAssistant],
    [OWNER_ONLY, asTeacher],
  ]),
  ...ofContests,
}

export const confined = Object.keys(ofContests)
