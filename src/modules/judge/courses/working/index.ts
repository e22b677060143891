import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { REJUDGE_RATE } from '../../rejudging/routes.ts'
import { workingRoutes, workRejudgeRoutes } from './routes.ts'
import { followSecrecy, followSecrecyOf } from './secrecy.ts'

export function mountWorking(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  judge.jobs.handle(followSecrecy, { run: ({ assignmentId }) => followSecrecyOf(judge, assignmentId) })
  const rejudgeLimit = platform.rateLimit({ ...REJUDGE_RATE, name: 'judge-course-rejudges' })
  return (api) => {
    workingRoutes(api, judge)
    workRejudgeRoutes(api, judge, rejudgeLimit)
  }
}
