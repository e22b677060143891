import { storeTry } from '../harness/assignments.ts'
import { DAY, storeAssignment, storeCourse, storeMember } from '../harness/courses.ts'
import { importProblem } from '../harness/judge.ts'
import { BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const inDays = (server, days) => new Date(server.clock.now() + days * DAY).toISOString()

/** The two callers get these roles. A stranger without one teaches another course. Sam has sent a program. */
async function term({ server, owner, stranger }, ownerRole, strangerRole) {
  const [problem, sam] = [await importProblem(server, {}, { visibility: 'hidden' }), await server.signUp('sam')]
  const course = await storeCourse(server, { id: 'teacher', username: 'tess' }, { students: [sam] })
  await storeMember(server, course, owner, ownerRole)
  await (strangerRole ? storeMember(server, course, stranger, strangerRole) : storeCourse(server, stranger))
  const assignment = await storeAssignment(server, course, [problem], { title: 'Loops' })
  const tried = await storeTry(server, assignment, ownerRole === 'student' ? owner : sam, 'A', 'WA')
  return { server, owner, sam, problem, course, assignment, tried, base: `/assignments/${assignment.id}` }
}

const meeting = (expected, ownerRole, strangerRole, ask) => ({
  expected,
  arrange: async (people) => ask(await term(people, ownerRole, strangerRole)),
})
const forStudents = (ask) => meeting(OWNER_ONLY(200), 'student', undefined, ask)
/** The role just below is refused, and another course's teacher finds nothing. */
const from = (role, below) => (status, ask) => [
  meeting(BY_ROLE(status), role, below, ask),
  meeting(OWNER_ONLY(status), role, undefined, ask),
]
const [forTeachers, forStaff] = [from('teacher', 'assistant'), from('assistant', 'student')]

export const cases = {
  'GET /assignments': meeting(LOGGED_IN(200), 'student', undefined, () => ({ secret: 'Loops' })),
  'GET /courses/{id}/assignments': forStudents(({ course }) => ({
    path: `/courses/${course.id}/assignments`,
    secret: 'Loops',
  })),
  'POST /courses/{id}/assignments': forTeachers(201, ({ server, course }) => ({
    path: `/courses/${course.id}/assignments`,
    body: { title: 'Sorting', opens_at: inDays(server, 1), due_at: inDays(server, 2) },
  })),
  'GET /assignments/{id}': forStudents(({ base }) => ({ path: base, secret: 'Loops' })),
  'PATCH /assignments/{id}': forTeachers(200, ({ base }) => ({ path: base, body: { title: 'Sorting' } })),
  'DELETE /assignments/{id}': forTeachers(204, async ({ server, course }) => ({
    path: `/assignments/${(await storeAssignment(server, course, [])).id}`,
  })),
  'GET /assignments/{id}/setup': forTeachers(200, ({ base, problem }) => ({
    path: `${base}/setup`,
    secret: problem.id,
  })),
  'PUT /assignments/{id}/problems': forTeachers(200, ({ base, problem }) => ({
    path: `${base}/problems`,
    body: { problems: [{ problem_id: problem.id, weight: 5 }] },
  })),
  'GET /assignments/{id}/extensions': forStaff(200, ({ base }) => ({ path: `${base}/extensions` })),
  'PUT /assignments/{id}/extensions/{user_id}': forStaff(204, ({ server, base, sam }) => ({
    path: `${base}/extensions/${sam.id}`,
    body: { due_at: inDays(server, 9) },
  })),
  'DELETE /assignments/{id}/extensions/{user_id}': forStaff(204, ({ base, sam }) => ({
    path: `${base}/extensions/${sam.id}`,
  })),
  'GET /assignments/{id}/problems': forStudents(({ base, problem }) => ({
    path: `${base}/problems`,
    secret: problem.id,
  })),
  'GET /assignments/{id}/problems/{label}': forStudents(({ base }) => ({
    path: `${base}/problems/A`,
    secret: 'One integer',
  })),
  'GET /assignments/{id}/submissions': [
    forStudents(({ base, tried }) => ({ path: `${base}/submissions`, secret: tried.id })),
    meeting(LOGGED_IN(200), 'assistant', 'student', ({ base, tried }) => ({
      path: `${base}/submissions`,
      secret: tried.id,
    })),
  ],
  'POST /assignments/{id}/rejudges': forStaff(202, ({ base }) => ({ path: `${base}/rejudges`, body: {} })),
  'GET /assignments/{id}/rejudges': forStaff(200, ({ base }) => ({ path: `${base}/rejudges` })),
  'POST /assignments/{id}/rejudges/{rejudge_id}/cancel': forStaff(204, async ({ base, owner }) => ({
    path: `${base}/rejudges/${(await owner.post(`${base}/rejudges`, {})).body.id}/cancel`,
  })),
}

export const confined = [
  'GET /assignments/{id}',
  'GET /assignments/{id}/problems',
  'GET /assignments/{id}/problems/{label}',
  'GET /assignments/{id}/submissions',
]
