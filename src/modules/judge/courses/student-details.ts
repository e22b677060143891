import { SchoolDetails } from '../../../contracts/accounts.ts'
import { Id, IdParams } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { requireCourse } from './access.ts'
import { findMember } from './store.ts'

/** Only a student's, since a student is in a course by their own choice or through its roster. */
async function showDetails(
  judge: JudgeContext,
  viewer: User,
  courseId: string,
  userId: string,
): Promise<SchoolDetails> {
  await requireCourse(judge, viewer, courseId, 'assistant')
  const member = await findMember(judge.db.primary, courseId, userId)
  if (member?.role !== 'student') throw new Refusal('not_found', 'The course has no such student')
  return judge.directory.schoolDetails(userId)
}

export function mountStudentDetails(judge: JudgeContext): (api: Api) => void {
  return (api) =>
    void api.get(
      '/courses/:id/members/:user_id/details',
      {
        config: { access: 'user' },
        schema: {
          summary: "Read a student's school details",
          params: IdParams.extend({ user_id: Id }),
          response: { 200: SchoolDetails },
        },
      },
      (request) => showDetails(judge, requireUser(request), request.params.id, request.params.user_id),
    )
}
