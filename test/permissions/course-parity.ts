import { storeCourse, storeMember } from '../harness/courses.ts'
import { ANYONE, BY_ROLE, LOGGED_IN, OWNER_ONLY } from './expected.ts'

const DETAILS = { real_name: '山田 花子', college: 'Engineering', major: 'Informatics', class_name: '2B', year: '2026' }

const THREAD = { subject: 'A private matter', text: 'Hello' }
const NEWS = { title: 'News', text: 'Hello' }

const forAdmins = (status, arrange) => ({ expected: BY_ROLE(status), role: 'setter', ownerRole: 'admin', arrange })

const inThread = (status, rest, body) => ({
  expected: OWNER_ONLY(status),
  role: 'setter',
  async arrange({ owner }) {
    const { id } = (await owner.post('/messages', THREAD)).body
    return { path: `/messages/${id}${rest}`, body, secret: THREAD.subject }
  },
})

async function announcementPath(admin) {
  return `/admin/announcements/${(await admin.post('/admin/announcements', NEWS)).body.id}`
}

/** The owner assists in the course. The stranger is a classmate, or teaches another course. */
const studentDetails = (isClassmate) => ({
  expected: isClassmate ? BY_ROLE(200) : OWNER_ONLY(200),
  role: 'setter',
  async arrange({ server, owner, stranger }) {
    const student = await server.signUp('student')
    await student.put('/me/details', DETAILS)
    const course = await storeCourse(server, await server.signUp('teacher'), { students: [student] })
    await storeMember(server, course, owner, 'assistant')
    await (isClassmate ? storeMember(server, course, stranger) : storeCourse(server, stranger))
    return { path: `/courses/${course.id}/members/${student.id}/details`, secret: DETAILS.real_name }
  },
})

export const cases = {
  'GET /courses/{id}/members/{user_id}/details': [studentDetails(true), studentDetails(false)],
  'POST /messages': { expected: LOGGED_IN(201), arrange: () => ({ body: THREAD }) },
  'GET /messages': {
    expected: LOGGED_IN(200),
    async arrange({ owner }) {
      await owner.post('/messages', THREAD)
      return { secret: THREAD.subject }
    },
  },
  'GET /messages/{id}': inThread(200, ''),
  'PATCH /messages/{id}': inThread(200, '', { is_closed: true }),
  'POST /messages/{id}/replies': inThread(201, '/replies', { text: 'More' }),
  'POST /admin/users/{id}/password': forAdmins(200, ({ stranger }) => ({
    path: `/admin/users/${stranger.id}/password`,
  })),
  'GET /admin/messages': forAdmins(200),
  'GET /announcements': { expected: ANYONE(200) },
  'POST /admin/announcements': forAdmins(201, () => ({ body: NEWS })),
  'POST /admin/announcements/preview': forAdmins(200, () => ({ body: NEWS })),
  'PUT /admin/announcements/{id}': forAdmins(200, async ({ owner }) => ({
    path: await announcementPath(owner),
    body: NEWS,
  })),
  'DELETE /admin/announcements/{id}': forAdmins(204, async ({ owner }) => ({ path: await announcementPath(owner) })),
  'GET /me/details': {
    expected: LOGGED_IN(200),
    async arrange({ owner }) {
      await owner.put('/me/details', DETAILS)
      return { secret: DETAILS.real_name }
    },
  },
  'PUT /me/details': { expected: LOGGED_IN(200), arrange: () => ({ body: DETAILS }) },
  'PUT /admin/users/{id}/details': {
    expected: BY_ROLE(200),
    role: 'setter',
    ownerRole: 'admin',
    arrange: ({ stranger }) => ({ path: `/admin/users/${stranger.id}/details`, body: DETAILS }),
  },
}
