import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { problemRoutes } from './routes.ts'
import { timeSolutions, timingHandler } from './time-upload.ts'
import { uploadRoute } from './upload.ts'

/** Starts handling the jobs of problems, and returns their routes. */
export function mountProblems(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => Promise<void> {
  platform.jobs.handle(timeSolutions, timingHandler(judge))
  return async (api) => {
    problemRoutes(api, judge)
    await uploadRoute(api, judge)
  }
}
