import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { problemRoutes } from './routes.ts'
import { settingRoutes } from './setting/routes.ts'
import { timeSolutions, timingHandler } from './time-upload.ts'
import { uploadRoutes } from './upload.ts'
import { checkHandler, checkSolution } from './verifying/check-solution.ts'
import { verificationRoutes } from './verifying/routes.ts'

/** Starts handling the jobs of problems, and returns their routes. */
export function mountProblems(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => Promise<void> {
  platform.jobs.handle(timeSolutions, timingHandler(judge))
  platform.jobs.handle(checkSolution, checkHandler(judge))
  return async (api) => {
    problemRoutes(api, judge)
    settingRoutes(api, judge)
    verificationRoutes(api, judge)
    await api.register((scope: Api) => uploadRoutes(scope, judge))
  }
}
