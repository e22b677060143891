import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { judgeSubmission, judgingHandler } from './judging.ts'
import { submissionRoutes } from './routes.ts'

/** Starts handling the jobs of submissions, and returns their routes. */
export function mountSubmissions(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  platform.jobs.handle(judgeSubmission, judgingHandler(judge))
  return (api) => submissionRoutes(api, judge)
}
