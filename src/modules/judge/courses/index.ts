import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { mountAssignments } from './assignments/index.ts'
import { mountExams } from './exams/index.ts'
import { mountMarks } from './marks/index.ts'
import { mountMembers } from './members/index.ts'
import { mountSetup } from './setup/index.ts'
import { mountStudentDetails } from './student-details.ts'
import { mountWorking } from './working/index.ts'

const PARTS = [mountSetup, mountMembers, mountAssignments, mountWorking, mountExams, mountMarks, mountStudentDetails]

/** Starts handling the jobs of courses, and returns their routes. */
export function mountCourses(judge: JudgeContext, deps: ModuleDeps): (api: Api) => Promise<void> {
  const routes = PARTS.map((mount) => mount(judge, deps))
  return async (api) => {
    for (const add of routes) await add(api)
  }
}
