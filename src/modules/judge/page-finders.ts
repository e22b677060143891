import type { User } from '../accounts/index.ts'
import { findAccess } from './contests/access.ts'
import type { JudgeContext } from './context.ts'
import { findCourseAccess, holdsRole } from './courses/access.ts'
import { joinPath } from './courses/members/joining.ts'
import { canSee, findByIdOrSlug } from './problems/access.ts'
import { findProblem } from './problems/store.ts'
import { isOpenToAll } from './submissions/access.ts'
import { findSubmission } from './submissions/store.ts'

/** The path of a thing's page, by its id and never its slug. Undefined unless the viewer may share it. */
type PageFinder = (viewer: User | undefined, id: string) => Promise<string | undefined>

export type PageFinders = Record<'problem' | 'contest' | 'submission' | 'invitation', PageFinder>

export function createPageFinders(judge: JudgeContext): PageFinders {
  return {
    async problem(viewer, id) {
      const problem = await findByIdOrSlug(judge.db.primary, id)
      return problem && canSee(viewer, problem) ? `/app/problems/${problem.id}` : undefined
    },
    async contest(viewer, id) {
      const access = await findAccess(judge, viewer, id)
      return access && `/app/contests/${access.contest.id}`
    },
    async submission(viewer, id) {
      const row = viewer && (await findSubmission(judge.db.primary, id))
      const problem = row && (await findProblem(judge.db.primary, 'id', row.problem_id))
      return row && problem && (await isOpenToAll(judge, row, problem)) ? `/app/submissions/${row.id}` : undefined
    },
    async invitation(viewer, courseId) {
      const access = viewer && (await findCourseAccess(judge, viewer, courseId))
      const code = access && holdsRole(access, 'assistant') && access.course.join_code
      return code ? joinPath(code) : undefined
    },
  }
}
