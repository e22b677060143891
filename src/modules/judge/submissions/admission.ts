import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { NewSubmission } from '../../../contracts/judge/submissions.ts'
import type { User } from '../../accounts/index.ts'
import type { ContestAccess } from '../contests/access.ts'
import { admitToContest } from '../contests/competing/admission.ts'
import type { JudgeContext } from '../context.ts'
import type { AssignmentAccess } from '../courses/access.ts'
import { admitToAssignment } from '../courses/working/admission.ts'
import { requireProblem } from '../problems/access.ts'
import type { ProblemRow } from '../problems/tables.ts'

/** The problem that a program is sent for: in a contest, to an assignment or in practice. */
export async function admit(
  judge: JudgeContext,
  author: User,
  request: Omit<NewSubmission, 'source'>,
  sentAtMs: number,
): Promise<{ problem: ProblemRow; access?: ContestAccess; work?: AssignmentAccess }> {
  const { contest_id, assignment_id, problem_id } = request
  if (contest_id && assignment_id) {
    throw invalidFields({
      field: 'assignment_id',
      code: 'invalid',
      message: 'Give a contest or an assignment, not both',
    })
  }
  if (contest_id) return admitToContest(judge, author, contest_id, request, sentAtMs)
  if (assignment_id) return admitToAssignment(judge, author, assignment_id, request, sentAtMs)
  if (author.confinement) {
    throw new Refusal('forbidden', 'This login opens only its contest or exam. Give its contest_id or assignment_id')
  }
  return { problem: await requireProblem(judge, author, problem_id) }
}
