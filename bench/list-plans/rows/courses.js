import { DAY_MS } from '../../../dist/platform/clock.js'
import { ADMIN, at, id, MEMBER, NOW, nameOf, START, user } from '../shape.js'
import { problem, rejudgeRows, similarityRows, submissionRows, verdictOf } from './problems.js'

/** Each course has one class, and each assignment one problem. Course 0 also has an exam, which is yet to open. */
export function* courseRows(shape) {
  const { count, ownerOf } = shape
  const course = (n) => id('course', n)
  const inCourse = (n) => ({ course_id: course(ownerOf(n)) })
  /** The first assignment of the course that has this student. */
  const workOf = (n) => (ownerOf(n) === 0 ? 0 : n % (count / 10))
  const inAssignment = (n) => ({ assignment_id: id('assignment', workOf(n)) })
  const problemOf = (n) => problem(count - 1 - (n % (count - 1)))
  const senderOf = (n) => user(n % 20 === 0 ? 0 : n)
  const named = (n) => ({ user_id: user(n), name: nameOf(n), search_text: `${nameOf(n)}\n${nameOf(n)}` })
  const published = { is_published: 1, late_penalty_per: 'once', opens_at: START }

  yield ['courses', (n) => ({ id: course(n), title: `Course ${n}`, shows_ranking: 1, created_at: at(n) })]
  yield ['course_classes', (n) => ({ id: id('class', n), course_id: course(n), name: 'Class 1' })]
  yield ['course_members', (n) => ({ course_id: course(10 * n), user_id: ADMIN, role: 'teacher' }), count / 10]
  yield ['course_members', (n) => ({ ...inCourse(n), ...named(n), role: 'student', class_id: id('class', ownerOf(n)) })]
  yield [
    'course_invitations',
    (n) => ({ course_id: course(ownerOf(n + 5)), user_id: user(n), name: nameOf(n), role: 'student' }),
  ]
  yield [
    'course_invitations',
    (n) => ({ course_id: course(count - 1 - n), user_id: MEMBER, name: nameOf(0), role: 'student' }),
    count / 10,
  ]
  yield [
    'course_announcements',
    (n) => ({ id: id('notice', n), ...inCourse(n), author_id: ADMIN, title: `Notice ${n}`, created_at: at(n) }),
  ]
  yield [
    'assignments',
    (n) => ({
      ...{ id: id('assignment', n), ...published, title: `Week ${n}`, due_at: NOW + DAY_MS + n },
      // A gradebook has a column for each, so course 0 has far fewer than its other lists hold.
      course_id: course(n % 10 === 0 && n < Math.max(count / 20, 50) ? 0 : 1 + (n % (count / 10))),
    }),
  ]
  yield [
    'assignments',
    () => ({
      ...{ id: id('exam', 0), course_id: course(0), ...published, title: 'Exam', is_exam: 1 },
      ...{ opens_at: NOW + DAY_MS, due_at: NOW + 2 * DAY_MS },
    }),
    1,
  ]
  yield [
    'assignment_problems',
    (n) => ({
      ...{ id: id('assignment-problem', n), assignment_id: id('assignment', n), problem_id: problemOf(n) },
      ...{ label: 'A', weight: 100 },
    }),
  ]
  yield ['assignment_extensions', (n) => ({ ...inAssignment(n), user_id: user(n), due_at: NOW + 2 * DAY_MS })]
  yield* submissionRows('try', (n) => ({
    ...{ ...inAssignment(n), author_id: senderOf(n), problem_id: problemOf(workOf(n)) },
    is_withheld: 1,
  }))
  yield [
    'assignment_tries',
    (n) => ({
      ...{ id: id('try', n), ...inAssignment(n), assignment_problem_id: id('assignment-problem', workOf(n)) },
      ...{ user_id: senderOf(n), submitted_at: at(n), verdict: verdictOf(n), share: Number(verdictOf(n) === 'AC') },
    }),
  ]
  yield rejudgeRows('try', (n) => ({ ...inAssignment(n), started_by: ADMIN }))
  yield* similarityRows('assignment', 'try', senderOf, shape)
}
