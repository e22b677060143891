import { expect } from 'vitest'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { MINUTE, storeContest, storeEntrant } from '../../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { signUpAll } from '../../../../../test/harness/feed-posts.ts'
import { uploadProblem } from '../../../../../test/harness/judge.ts'
import { itemsAt, kindsNotified, pass } from '../../../../../test/harness/link-safety.ts'
import { test } from '../../../../../test/harness/server.ts'

const iso = (ms) => new Date(ms).toISOString()

async function remindersOf(person) {
  const items = await itemsAt(person, '/notifications?category=deadlines')
  return items
    .filter(({ kind }) => kind.endsWith('-soon'))
    .map(({ values }) => values.title ?? values.contest)
    .toSorted()
}

test('a student is reminded once, by their own deadline, unless they are known to have finished', async ({
  server,
}) => {
  const [root, ...students] = await signUpAll(server, 'root', 'ann', 'ben', 'cat')
  const [ann, ben, cat] = students
  const problem = await uploadProblem(root)
  const course = await storeCourse(server, root, { students })
  const due_at = server.clock.now() + 2 * DAY
  const assign = (title, columns) => storeAssignment(server, course, [problem], { title, due_at, ...columns })
  const [loops, held] = [await assign('Loops'), await assign('Held', { holds_results: 1 })]
  await assign('Draft', { is_published: 0 })
  await assign('Exam', { is_exam: 1, opens_at: due_at, due_at: due_at + 90 * MINUTE })
  await storeAssignment(server, await storeCourse(server, root, { students, archived_at: 1 }), [], { due_at })
  for (const assignment of [loops, held]) await storeTry(server, assignment, ben, 'A', 'AC')
  expectStatus(await root.put(`/assignments/${loops.id}/extensions/${cat.id}`, { due_at: iso(due_at + DAY) }), 204)

  const after = async (ms) => {
    await pass(server, ms, ...students)
    return Promise.all(students.map(remindersOf))
  }
  expect(await after(20 * MINUTE)).toEqual([[], [], []])
  const [all, some] = [
    ['Exam', 'Held', 'Loops'],
    ['Exam', 'Held'],
  ]
  expect(await after(DAY)).toEqual([all, some, some])
  expect(await after(20 * MINUTE)).toEqual([all, some, some])
  expect(await after(DAY)).toEqual([all, some, all])
  expect((await itemsAt(cat, '/notifications'))[0]).toMatchObject({
    values: { course: 'Algorithms', time: iso(due_at + DAY) },
    path: `/assignments/${loops.id}`,
  })
  expect(await kindsNotified(ann)).toContain('judge.course-exam-soon')
})

test('entrants are reminded once in the hour before a published contest', async ({ server }) => {
  const [root, ann, ben] = await signUpAll(server, 'root', 'ann', 'ben')
  const starts_at = server.clock.now() + 120 * MINUTE
  for (const columns of [{ title: 'Cup' }, { title: 'Draft', is_published: 0 }]) {
    await storeEntrant(server, await storeContest(server, root, { starts_at, ...columns }), 'Owls', { members: [ann] })
  }
  for (const [minutes, told] of [
    [30, []],
    [40, ['Cup']],
    [20, ['Cup']],
  ]) {
    await pass(server, minutes * MINUTE, ann, ben)
    expect([await remindersOf(ann), await remindersOf(ben)]).toEqual([told, []])
  }
})
