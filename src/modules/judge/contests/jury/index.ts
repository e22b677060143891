import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { REJUDGE_RATE } from '../../rejudging/routes.ts'
import { applyNextSlice, applySlice } from './decide-rejudge.ts'
import { juryRejudgeRoutes } from './rejudge-routes.ts'
import { juryRunRoutes } from './routes.ts'
import { queueNextRuns, queueRunSlice } from './start-rejudge.ts'

export function mountJury(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  platform.jobs.handle(queueRunSlice, { run: (slice) => queueNextRuns(judge, slice) })
  platform.jobs.handle(applySlice, { run: (slice) => applyNextSlice(judge, slice) })
  const rejudgeLimit = platform.rateLimit({ ...REJUDGE_RATE, name: 'judge-contest-rejudges' })
  return (api) => {
    juryRunRoutes(api, judge)
    juryRejudgeRoutes(api, judge, rejudgeLimit)
  }
}
