import { hasScope } from '../../accounts/index.ts'
import type { Live } from '../../site/index.ts'
import type { CourseTopics, JudgeContext } from '../context.ts'
import { findAssignmentAccess, findCourseAccess, holdsRole } from './access.ts'

export function defineCourseTopics(live: Live, judge: Pick<JudgeContext, 'db' | 'clock'>): CourseTopics {
  const forRole =
    (least: 'student' | 'assistant'): Parameters<Live['defineTopic']>[1] =>
    async (principal, id) => {
      const access = hasScope(principal, 'judge:read') && (await findCourseAccess(judge, principal.user, id))
      return access ? holdsRole(access, least) : false
    }
  return {
    members: live.defineTopic('course', forRole('student')),
    staff: live.defineTopic('course-staff', forRole('assistant')),
    assignment: live.defineTopic(
      'assignment',
      async (principal, id) =>
        hasScope(principal, 'judge:read') && (await findAssignmentAccess(judge, principal.user, id)) !== undefined,
      { allowConfined: true },
    ),
  }
}
