import { rosterForm } from '../harness/contest-accounts.ts'
import { storeCourse, storeMember } from '../harness/courses.ts'
import { BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const CODE = 'ABCDEFGHJKMN'
const BELOW = { teacher: 'assistant', assistant: 'student' }

/**
 * The owner has the least role that a route needs. The stranger is the teacher of another course, and in a second
 * case has the role below.
 */
function needing(least, status, arrange = () => ({ tail: '' })) {
  const withStranger = (role) => ({
    expected: role ? BY_ROLE(status) : OWNER_ONLY(status),
    role: 'setter',
    async arrange({ server, owner, stranger }) {
      const teacher = least === 'teacher' ? owner : await server.signUp('teacher')
      const course = await storeCourse(server, teacher, { title: 'Secret course', join_code: CODE })
      if (teacher !== owner) await storeMember(server, course, owner, least)
      if (role) await storeMember(server, course, stranger, role)
      else await storeCourse(server, stranger)
      const path = `/courses/${course.id}`
      const { tail, ...rest } = await arrange({ server, teacher, path })
      return { path: path + tail, ...rest }
    },
  })
  return BELOW[least] ? [withStranger(), withStranger(BELOW[least])] : withStranger()
}

const at = (tail, body, secret) => () => ({ tail, body, secret })
const roster = () => rosterForm('username,name\ns001,Secret student')
const news = { title: 'Secret news' }

const withNews =
  (tail, body, secret) =>
  async ({ teacher, path }) => {
    const { id } = (await teacher.post(`${path}/announcements`, news)).body
    return { tail: tail.replace('ID', id), body, secret }
  }

const withClass =
  (tail, body, secret) =>
  async ({ teacher, path }) => {
    const { id } = (await teacher.post(`${path}/classes`, { name: 'Secret class' })).body
    return { tail: tail.replace('ID', id), body, secret }
  }

const withStudent =
  (tail, body, secret) =>
  async ({ teacher, path }) => {
    await teacher.post(`${path}/roster`, roster())
    const { id } = (await teacher.get(`${path}/students?q=s001`)).body.items[0]
    return { tail: tail.replace('ID', id), body: body?.(id), secret }
  }

const withInvitee =
  (tail, secret) =>
  async ({ server, teacher, path }) => {
    const { id } = await server.signUp('invitee')
    await teacher.post(`${path}/invitations`, { username: 'invitee' })
    return { tail: tail.replace('ID', id), secret }
  }

const invited = (expected, pathOf, secret) => ({
  expected,
  async arrange({ server }) {
    const teacher = await server.signUp('teacher')
    const course = await storeCourse(server, teacher, { title: 'Secret course' })
    await teacher.post(`/courses/${course.id}/invitations`, { username: 'owner' })
    return { path: pathOf(course.id), secret }
  },
})

const byCode = {
  expected: OWNER_ONLY(200),
  async arrange({ server }) {
    await storeCourse(server, await server.signUp('teacher'), { title: 'Secret course', join_code: CODE })
    return { body: (caller) => ({ code: caller === 'stranger' ? 'WRONG' : CODE }), secret: 'Secret course' }
  },
}

export const cases = {
  'GET /courses': {
    expected: LOGGED_IN(200),
    async arrange({ server, owner }) {
      await storeCourse(server, owner, { title: 'Secret course' })
      return { path: '/courses?all=true', secret: 'Secret course' }
    },
  },
  'POST /courses': { expected: BY_ROLE(201), ownerRole: 'setter', arrange: () => ({ body: { title: 'Logic' } }) },
  'GET /courses/{id}': needing('student', 200, at('', undefined, 'Secret course')),
  'PATCH /courses/{id}': needing('teacher', 200, at('', { term: 'Spring' })),
  'DELETE /courses/{id}': needing('teacher', 204),
  'POST /courses/{id}/archive': needing('teacher', 200, at('/archive')),
  'POST /courses/{id}/restore': needing('teacher', 200, at('/restore')),
  'POST /courses/{id}/copy': needing('teacher', 201, at('/copy', { title: 'Again', shift_days: 7 })),

  'GET /courses/{id}/announcements': needing('student', 200, withNews('/announcements', undefined, news.title)),
  'POST /courses/{id}/announcements': needing('assistant', 201, at('/announcements', news)),
  'PUT /courses/{id}/announcements/{announcement_id}': needing('assistant', 200, withNews('/announcements/ID', news)),
  'DELETE /courses/{id}/announcements/{announcement_id}': needing('assistant', 204, withNews('/announcements/ID')),

  'GET /courses/{id}/classes': needing('student', 200, withClass('/classes', undefined, 'Secret class')),
  'POST /courses/{id}/classes': needing('teacher', 201, at('/classes', { name: 'A' })),
  'PATCH /courses/{id}/classes/{class_id}': needing('teacher', 200, withClass('/classes/ID', { name: 'B' })),
  'DELETE /courses/{id}/classes/{class_id}': needing('teacher', 204, withClass('/classes/ID')),

  'GET /courses/{id}/staff': needing('student', 200, at('/staff', undefined, 'teacher')),
  'GET /courses/{id}/students': needing('assistant', 200, withStudent('/students', undefined, 'Secret student')),
  'POST /courses/{id}/students/move': needing(
    'teacher',
    204,
    withStudent('/students/move', (id) => ({ user_ids: [id], class_id: null })),
  ),
  'PATCH /courses/{id}/members/{user_id}': needing(
    'teacher',
    204,
    withStudent('/members/ID', () => ({ name: 'Ada' })),
  ),
  'DELETE /courses/{id}/members/{user_id}': needing('teacher', 204, withStudent('/members/ID')),

  'POST /courses/{id}/roster/preview': needing('teacher', 200, at('/roster/preview', roster)),
  'POST /courses/{id}/roster': needing('teacher', 200, at('/roster', roster)),
  'POST /courses/{id}/slips': needing('teacher', 200, withStudent('/slips', undefined, 's001')),
  'POST /courses/{id}/slips.csv': needing('teacher', 200, withStudent('/slips.csv', undefined, 's001')),
  'POST /courses/{id}/members/{user_id}/reset-password': needing(
    'teacher',
    200,
    withStudent('/members/ID/reset-password', undefined, 's001'),
  ),

  'GET /courses/{id}/join-code': needing('assistant', 200, at('/join-code', undefined, CODE)),
  'POST /courses/{id}/join-code': needing('teacher', 200, at('/join-code')),
  'DELETE /courses/{id}/join-code': needing('teacher', 200, at('/join-code')),
  'POST /courses/join/preview': byCode,
  'POST /courses/join': byCode,

  'GET /courses/{id}/invitations': needing('assistant', 200, withInvitee('/invitations', 'invitee')),
  'POST /courses/{id}/invitations': needing('teacher', 204, async ({ server }) => {
    await server.signUp('invitee')
    return { tail: '/invitations', body: { username: 'invitee' } }
  }),
  'DELETE /courses/{id}/invitations/{user_id}': needing('teacher', 204, withInvitee('/invitations/ID')),
  'GET /courses/invitations': invited(LOGGED_IN(200), () => '/courses/invitations', 'Secret course'),
  'POST /courses/{id}/invitation/accept': invited(OWNER_ONLY(200), (id) => `/courses/${id}/invitation/accept`),
  'DELETE /courses/{id}/invitation': invited(OWNER_ONLY(204), (id) => `/courses/${id}/invitation`),
}
