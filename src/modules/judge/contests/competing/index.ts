import type { Api } from '../../../../platform/http/api.ts'
import type { JudgeContext } from '../../context.ts'
import { releaseNextSlice, releaseSlice } from './release.ts'
import { competingRoutes } from './routes.ts'

export function mountCompeting(judge: JudgeContext): (api: Api) => void {
  judge.jobs.handle(releaseSlice, { run: ({ contestId }) => releaseNextSlice(judge, contestId) })
  return (api) => competingRoutes(api, judge)
}
