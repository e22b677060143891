import { workChanged } from '../../src/modules/judge/courses/assignments/changes.ts'
import { findAssignment } from '../../src/modules/judge/courses/store.ts'
import { isWorkSecret } from '../../src/modules/judge/courses/working/secrecy.ts'
import { insertTry } from '../../src/modules/judge/courses/working/store.ts'
import { insertJudging, insertSubmission } from '../../src/modules/judge/submissions/store.ts'
import { judgeOf } from './contests.ts'
import { finishWith, RIGHT } from './judge.ts'

/**
 * A student's submission with its try and no job, sent `at` that time or now, whatever the deadline. With a verdict it
 * is judged; `finishWith` does that later. Any other option changes the grading, such as `score` and `tests`.
 */
export async function storeTry(server, assignment, student, label, verdict, options = {}) {
  const { at = server.clock.now(), source = RIGHT, language = 'javascript', ...grading } = options
  const judge = judgeOf(server)
  const placed = assignment.problems.find((problem) => problem.label === label)
  const [id, judgingId] = [judge.newId(), judge.newId()]
  const row = {
    ...{ id, assignment_id: assignment.id, assignment_problem_id: placed.id, user_id: student.id },
    ...{ submitted_at: at, verdict: null, share: null },
  }
  await judge.db.transaction(async (tx) => {
    const current = await findAssignment(tx, assignment.id)
    const submission = {
      ...{ id, problem_id: placed.problem_id, author_id: student.id, language, judging_id: judgingId, created_at: at },
      ...{ is_shared: 0, assignment_id: assignment.id, is_withheld: Number(isWorkSecret(current)) },
    }
    await insertSubmission(tx, submission, source)
    await insertJudging(tx, { id: judgingId, submission_id: id, number: 1, problem_version: 1, created_at: at })
    await insertTry(tx, row)
    await workChanged(judge, tx, current, student.id)
  })
  if (verdict) await finishWith(server, { judgingId }, verdict, grading)
  return { ...row, judgingId }
}
