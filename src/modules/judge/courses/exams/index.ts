import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { staffRoutes } from './staff-routes.ts'
import { studentRoutes } from './student-routes.ts'

export function mountExams(judge: JudgeContext, { confinements }: ModuleDeps): (api: Api) => void {
  return (api) => {
    studentRoutes(api, judge)
    staffRoutes(api, { ...judge, confinements })
  }
}
