import type { Api } from '../../../platform/http/api.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { rankSolver, rankSolversOfProblem } from '../ranking/jobs.ts'
import { createRanking } from '../ranking/ranking.ts'
import { rankingRoutes } from '../ranking/routes.ts'
import { rankNextSolvers, rankSolvers } from '../ranking/standings.ts'
import { REJUDGE_RATE, rejudgeRoutes } from '../rejudging/routes.ts'
import { queueNextSlice, queueSlice } from '../rejudging/slices.ts'
import { judgeSubmission, judgingHandler } from './judging.ts'
import { obstacleRoutes } from './obstacle-routes.ts'
import { submissionRoutes } from './routes.ts'

/** Starts handling the jobs of submissions, rejudges and the ranking, and returns their routes. */
export function mountSubmissions(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  platform.jobs.handle(judgeSubmission, judgingHandler(judge))
  platform.jobs.handle(queueSlice, { run: (slice) => queueNextSlice(judge, slice) })
  platform.jobs.handle(rankSolver, { run: ({ userId }) => rankSolvers(judge, [userId]) })
  platform.jobs.handle(rankSolversOfProblem, { run: (slice) => rankNextSolvers(judge, slice) })
  const rejudgeLimit = platform.rateLimit(REJUDGE_RATE)
  const ranking = createRanking(judge)
  return (api) => {
    submissionRoutes(api, judge)
    obstacleRoutes(api, judge)
    rejudgeRoutes(api, judge, rejudgeLimit)
    rankingRoutes(api, judge, ranking)
  }
}
