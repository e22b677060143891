import { IdParams, pageOf } from '../../../../contracts/common.ts'
import {
  ContestProblem,
  ContestProblemDetail,
  ContestProblemParams,
  OwnRun,
  OwnRunQuery,
} from '../../../../contracts/judge/contests/competing.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireContest } from '../access.ts'
import { listOwnRuns } from './own-runs.ts'
import { listContestProblems, showContestProblem } from './problems.ts'

export function competingRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'public', allowConfined: true } as const

  api.get(
    '/contests/:id/problems',
    {
      config,
      schema: {
        summary: "List a contest's problems, with your results",
        description: 'Before the start it is empty, except for judges and organisers.',
        params: IdParams,
        response: { 200: pageOf(ContestProblem) },
      },
    },
    async (request) =>
      listContestProblems(judge, await requireContest(judge, optionalUser(request), request.params.id)),
  )

  api.get(
    '/contests/:id/problems/:label',
    {
      config,
      schema: {
        summary: 'Read a problem of a contest',
        params: ContestProblemParams,
        response: { 200: ContestProblemDetail },
      },
    },
    async (request) => {
      const { id, label } = request.params
      return showContestProblem(judge, await requireContest(judge, optionalUser(request), id), label)
    },
  )

  api.get(
    '/contests/:id/my-runs',
    {
      config: { ...config, access: 'user' },
      schema: {
        summary: "List your runs and your teammates', newest first",
        description: 'A judge gets their own trial submissions, which are on no scoreboard.',
        params: IdParams,
        querystring: OwnRunQuery,
        response: { 200: pageOf(OwnRun) },
      },
    },
    async (request) => {
      const user = requireUser(request)
      return listOwnRuns(judge, user, await requireContest(judge, user, request.params.id), request.query)
    },
  )
}
