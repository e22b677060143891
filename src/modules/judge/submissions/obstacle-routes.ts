import { pageOf } from '../../../contracts/common.ts'
import { Obstacle, ObstacleQuery, UnfitProblem } from '../../../contracts/judge/abilities.ts'
import { ProblemParams } from '../../../contracts/judge/problems.ts'
import type { Api } from '../../../platform/http/api.ts'
import { optionalUser } from '../../accounts/index.ts'
import { requireReadableProblem } from '../contests/competing/problem-access.ts'
import type { JudgeContext } from '../context.ts'
import { findCommonObstacles } from '../grading/index.ts'
import { loadTask } from '../problems/store.ts'
import { machinesFor } from './capacity.ts'
import { findUnfitProblems, MAX_UNFIT_PROBLEMS } from './unfit-problems.ts'

export function obstacleRoutes(api: Api, judge: JudgeContext): void {
  api.get(
    '/problems/:id/obstacles',
    {
      config: { access: 'public', allowConfined: true },
      schema: {
        summary: 'See what keeps every worker from judging a problem, if anything does',
        params: ProblemParams,
        querystring: ObstacleQuery,
        response: { 200: pageOf(Obstacle) },
      },
    },
    async (request) => {
      const { language } = request.query
      const { id, version } = await requireReadableProblem(judge, optionalUser(request), request.params.id)
      const task = await loadTask(judge.db.primary, id, version)
      const machines = machinesFor(await judge.capacity(), language)
      return { items: findCommonObstacles(machines, task, language), next_cursor: null }
    },
  )

  api.get(
    '/admin/judge/unfit-problems',
    {
      config: { access: 'admin' },
      schema: {
        summary: `List the problems that no worker can judge, up to ${MAX_UNFIT_PROBLEMS}`,
        response: { 200: pageOf(UnfitProblem) },
      },
    },
    async () => ({
      items: await findUnfitProblems(judge.db.fresh, machinesFor(await judge.capacity())),
      next_cursor: null,
    }),
  )
}
