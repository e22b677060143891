import { storeTry } from '../harness/assignments.ts'
import { storeAssignment, storeCourse, storeMember } from '../harness/courses.ts'
import { importProblem } from '../harness/judge.ts'

/** The stranger teaches another course, or is `strangerRole` in this one. Chika, a student, has solved A. */
async function arrangeCourse({ server, owner, stranger }, strangerRole, columns) {
  const chika = await server.signUp('chika')
  const course = await storeCourse(server, owner, { students: [chika], ...columns })
  await (strangerRole ? storeMember(server, course, stranger, strangerRole) : storeCourse(server, stranger))
  const assignment = await storeAssignment(server, course, [await importProblem(server)])
  await storeTry(server, assignment, chika, 'A', 'AC')
  return { course, assignment, chika }
}

/** `asMember` is what a stranger gets who is in the course with too little power. */
function casesOf(pathOf, { body, secret, asMember = 403, role = 'student', columns } = {}) {
  return [
    [undefined, 404],
    [role, asMember],
  ].map(([strangerRole, status]) => ({
    expected: { guest: 401, stranger: status, owner: 200 },
    arrange: async (people) => ({ path: pathOf(await arrangeCourse(people, strangerRole, columns)), body, secret }),
  }))
}

const inCourse =
  (path) =>
  ({ course }) =>
    `/courses/${course.id}/${path}`
const inAssignment =
  (path) =>
  ({ assignment }) =>
    `/assignments/${assignment.id}/${path}`
const ofChika =
  (path) =>
  ({ assignment, chika }) =>
    `/assignments/${assignment.id}/marks/${chika.id}${path}`
const secret = 'chika'

export const cases = {
  'GET /courses/{id}/gradebook': casesOf(inCourse('gradebook'), { secret }),
  'GET /courses/{id}/gradebook.csv': casesOf(inCourse('gradebook.csv'), { secret }),
  'GET /courses/{id}/sources.zip': casesOf(inCourse('sources.zip'), { secret }),
  'GET /courses/{id}/ranking': casesOf(inCourse('ranking'), { secret, columns: { shows_ranking: 0 } }),
  'PUT /courses/{id}/ranking/settings': casesOf(inCourse('ranking/settings'), {
    role: 'assistant',
    body: { shows_points: true, is_by_class: false },
  }),
  'GET /courses/{id}/marks': {
    expected: { guest: 401, stranger: 404, owner: 200 },
    async arrange({ server, owner, stranger }) {
      const course = await storeCourse(server, stranger, { students: [owner] })
      await storeAssignment(server, course, [], { title: 'Heaps' })
      return { path: `/courses/${course.id}/marks`, secret: 'Heaps' }
    },
  },
  'GET /assignments/{id}/marks': casesOf(inAssignment('marks'), { secret }),
  'GET /assignments/{id}/marks.csv': casesOf(inAssignment('marks.csv'), { secret }),
  'GET /assignments/{id}/sources.zip': casesOf(inAssignment('sources.zip'), { secret }),
  'GET /assignments/{id}/marks/{user_id}': casesOf(ofChika(''), { secret, asMember: 404 }),
  'PUT /assignments/{id}/marks/{user_id}/override': casesOf(ofChika('/override'), {
    secret,
    body: { points: 1, comment: 'Copied' },
  }),
  'DELETE /assignments/{id}/marks/{user_id}/override': casesOf(ofChika('/override'), { secret }),
}

export const confined = []
