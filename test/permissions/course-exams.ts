import { expectStatus } from '../harness/client.ts'
import { storeCourse, storeMember } from '../harness/courses.ts'
import { sitExam, storeExam } from '../harness/exams.ts'
import { BY_ROLE, OWNER_ONLY } from './expected.ts'

const PATH = '/assignments/{id}/exam'

/** The owner is a student, and the stranger teaches another course. */
const forStudents = (tail, status, isStarted) => ({
  expected: OWNER_ONLY(status),
  async arrange({ server, owner, stranger }) {
    await storeCourse(server, stranger)
    const exam = await storeExam(
      server,
      await storeCourse(server, await server.signUp('tess'), { students: [owner] }),
      [],
    )
    if (isStarted) await sitExam(owner, exam)
    return { path: `/assignments/${exam.id}/exam${tail}` }
  },
})

/** The owner has the least role that is enough, and the stranger the next below. */
const forStaff = (least, tail, status, body, secret) => ({
  expected: BY_ROLE(status),
  async arrange({ server, owner, stranger }) {
    const [teacher, student] = [await server.signUp('tess'), await server.signUp('sitter')]
    const course = await storeCourse(server, teacher, { students: [student] })
    await storeMember(server, course, owner, least)
    await storeMember(server, course, stranger, least === 'teacher' ? 'assistant' : 'student')
    const exam = await storeExam(server, course, [], { is_one_device: 1, holds_results: 1 })
    const device = await sitExam(student, exam)
    const path = `/assignments/${exam.id}/exam`
    if (tail.endsWith('reopen')) expectStatus(await student.post(`${path}/hand-in`, undefined, device), 204)
    return { path: path + tail.replace('{user_id}', student.id), body, secret }
  },
})

const rules = { address_ranges: [], is_one_device: false, holds_results: true }
const early = { even_if_unfinished: true }

const ofStudents = {
  [`GET ${PATH}`]: forStudents('', 200, true),
  [`POST ${PATH}/start`]: forStudents('/start', 204),
  [`POST ${PATH}/hand-in`]: forStudents('/hand-in', 204, true),
}

const ofStaff = [
  ['GET', 'assistant', '/setup', 200],
  ['GET', 'assistant', '/students', 200, undefined, 'sitter'],
  ['PUT', 'assistant', '/students/{user_id}/extra-time', 204, { minutes: 5 }],
  ['POST', 'assistant', '/students/{user_id}/reopen', 204],
  ['POST', 'assistant', '/students/{user_id}/release-device', 204],
  ['POST', 'assistant', '/students/{user_id}/hand-in', 204],
  ['PUT', 'teacher', '/rules', 204, rules],
  ['PUT', 'teacher', '/sittings', 204, { sittings: [] }],
  ['POST', 'teacher', '/release-results', 204, early],
  ['POST', 'teacher', '/release-problems', 204, early],
  ['POST', 'teacher', '/hide-problems', 204],
].map(([method, least, tail, ...rest]) => [`${method} ${PATH}${tail}`, forStaff(least, tail, ...rest)])

export const cases = { ...ofStudents, ...Object.fromEntries(ofStaff) }

export const confined = Object.keys(ofStudents)
