import fc from 'fast-check'
import { expect } from 'vitest'
import { storeTry } from '../../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeOf } from '../../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { importProblem } from '../../../../../test/harness/judge.ts'
import { SCORED } from '../../../../../test/harness/packages.ts'
import { test } from '../../../../../test/harness/server.ts'
import { remarkCourse, remarkStudents } from './hooks.ts'

const RULES = [
  { late_minutes: 3 * 24 * 60, late_penalty_percent: 40, late_penalty_per: 'day', gives_partial_credit: 1 },
  { late_minutes: 24 * 60, late_penalty_percent: 25, late_penalty_per: 'once', gives_partial_credit: 0 },
  { late_minutes: 0, gives_partial_credit: 1, holds_results: 1 },
  { late_minutes: 0, gives_partial_credit: 1, is_exam: 1 },
]

const step = fc.record({
  kind: fc.constantFrom(
    'try',
    'try',
    'try',
    'try',
    'rejudge',
    'extend',
    'override',
    'restore',
    'weigh',
    'release',
    'rename',
  ),
  student: fc.nat(3),
  assignment: fc.nat(3),
  problem: fc.nat(1),
  score: fc.constantFrom(100, 100, 75, 33, 0),
  lateBy: fc.constantFrom(-DAY, -1, 0, DAY - 1, DAY, 2 * DAY, 3 * DAY),
  isWhole: fc.boolean(),
})

/** In hundredths, from the definition, sharing no code with the product. */
function expectedMark({ tries, extensions, overrides }, assignment, student) {
  const whole = overrides.get(`${assignment.id} ${student.id} undefined`)
  if (whole !== undefined) return whole * 100
  const due = Math.max(assignment.due_at, extensions.get(`${assignment.id} ${student.id}`) ?? 0)
  let sum = 0
  for (const problem of assignment.problems) {
    let best = 0
    for (const { user_id, assignment_problem_id, submitted_at, score } of tries) {
      if (user_id !== student.id || assignment_problem_id !== problem.id) continue
      let kept = 100
      if (!assignment.is_exam && submitted_at >= due) {
        kept -= assignment.late_penalty_percent
        if (assignment.late_penalty_per === 'day') {
          for (let day = due + DAY; day <= submitted_at; day += DAY) kept -= assignment.late_penalty_percent
        }
        if (submitted_at >= due + assignment.late_minutes * 60_000) kept = 0
      }
      const credit = assignment.gives_partial_credit || score === 100 ? score : 0
      best = Math.max(best, Math.round((problem.weight * credit * kept) / 100))
    }
    const given = overrides.get(`${assignment.id} ${student.id} ${problem.id}`)
    sum += given === undefined ? best : given * 100
  }
  return sum
}

test('after every step of a term, the gradebook and the ranking equal a plain recomputation', {
  timeout: 120_000,
}, async ({ server }) => {
  const judge = judgeOf(server)
  const teacher = await server.signUp('teacher')
  const students = []
  for (const name of ['s1', 's2', 's3', 's10']) students.push(await server.signUp(name))
  const problems = [await importProblem(server, SCORED), await importProblem(server, SCORED, { name: 'second' })]

  async function play(steps) {
    const course = await storeCourse(server, teacher, { students })
    const assignments = []
    for (const [week, rules] of RULES.entries()) {
      assignments.push(
        await storeAssignment(server, course, problems, { ...rules, due_at: server.clock.now() + (week + 2) * DAY }),
      )
    }
    const model = { tries: [], extensions: new Map(), overrides: new Map() }

    for (const { kind, score, lateBy, isWhole, ...chosen } of steps) {
      const [assignment, student] = [assignments[chosen.assignment], students[chosen.student]]
      const problem = assignment.problems[chosen.problem]
      const [verdict, at] = [score === 100 ? 'AC' : 'WA', assignment.due_at + lateBy]
      const problem_id = isWhole ? undefined : problem.id
      const [path, target] = [
        `/assignments/${assignment.id}/marks/${student.id}/override`,
        `${assignment.id} ${student.id} ${problem_id}`,
      ]
      const change = (work, isOfStudent) =>
        judge.db.transaction(async (tx) => {
          await work(tx).execute()
          await (isOfStudent ? remarkStudents(judge, tx, assignment, [student.id]) : remarkCourse(judge, tx, course.id))
        })
      const actions = {
        try: async () =>
          model.tries.push({
            ...(await storeTry(server, assignment, student, problem.label, verdict, { at, score })),
            score,
          }),
        rejudge() {
          const of = { user_id: student.id, assignment_id: assignment.id }
          for (const made of model.tries)
            if (made.user_id === of.user_id && made.assignment_id === of.assignment_id) made.score = score
          return change(
            (tx) =>
              tx
                .updateTable('assignment_tries')
                .set({ verdict, share: score / 100 })
                .where((eb) => eb.and(of)),
            true,
          )
        },
        extend() {
          if (assignment.is_exam) return
          model.extensions.set(`${assignment.id} ${student.id}`, at)
          const row = { assignment_id: assignment.id, user_id: student.id, due_at: at, extra_minutes: 0, note: '' }
          const replace = (c) => c.columns(['assignment_id', 'user_id']).doUpdateSet({ due_at: at })
          return change((tx) => tx.insertInto('assignment_extensions').values(row).onConflict(replace), true)
        },
        async override() {
          model.overrides.set(target, score % 7)
          expectStatus(await teacher.put(path, { problem_id, points: score % 7, comment: 'Seen' }), 200)
        },
        async restore() {
          model.overrides.delete(target)
          expectStatus(await teacher.delete(isWhole ? path : `${path}?problem_id=${problem_id}`), 200)
        },
        weigh() {
          problem.weight = score + 7
          return change((tx) =>
            tx.updateTable('assignment_problems').set({ weight: problem.weight }).where('id', '=', problem.id),
          )
        },
        release() {
          assignment.results_released_at = 1
          return change((tx) =>
            tx.updateTable('assignments').set({ results_released_at: 1 }).where('id', '=', assignment.id),
          )
        },
        rename: () =>
          change((tx) =>
            tx
              .updateTable('course_members')
              .set({ name: `${student.username} ${score}` })
              .where('user_id', '=', student.id),
          ),
      }
      await actions[kind]()

      const book = expectStatus(await teacher.get(`/courses/${course.id}/gradebook`), 200)
      expect(book.items.map(({ marks }) => marks.map(({ points }) => points))).toEqual(
        students.map((each) => assignments.map((of) => expectedMark(model, of, each) / 100)),
      )
      const ranked = assignments.filter((of) => !of.is_exam && (!of.holds_results || of.results_released_at))
      const totals = students.map((each) => ranked.reduce((sum, of) => sum + expectedMark(model, of, each), 0))
      const { items } = expectStatus(await teacher.get(`/courses/${course.id}/ranking`), 200)
      expect(items.map(({ rank, name, points }) => [rank, name.split(' ')[0], points]).toSorted()).toEqual(
        totals
          .map((total, index) => [
            1 + totals.filter((other) => other > total).length,
            students[index].username,
            total / 100,
          ])
          .toSorted(),
      )
      expect(items.map(({ rank }) => rank)).toEqual(items.map(({ rank }) => rank).toSorted())
    }
  }

  const numRuns = Math.ceil(Number(process.env.TOKIBA_TEST_HISTORIES ?? 12) / 4)
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), play), {
    numRuns,
    endOnFailure: true,
  })
})
