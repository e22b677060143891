import type { FastifyRequest } from 'fastify'
import { Person, UserQuery } from '../../../contracts/accounts.ts'
import { PageQuery, pageOf } from '../../../contracts/common.ts'
import {
  Activity,
  ActivityQuery,
  RankingPage,
  SolvedProblem,
  Solver,
  SolverParams,
} from '../../../contracts/judge/ranking.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser, toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { listSolved, requireSolver, showActivity, showSolver } from './profiles.ts'
import type { Ranking } from './ranking.ts'

export function rankingRoutes(api: Api, judge: JudgeContext, ranking: Ranking): void {
  const config = { access: 'user' } as const
  const solverOf = (request: FastifyRequest & { params: { username: string } }): Promise<User> =>
    requireSolver(judge, requireUser(request), request.params.username)

  api.get(
    '/ranking',
    {
      config,
      schema: {
        summary: 'List people by how many public problems they have solved',
        querystring: PageQuery,
        response: { 200: RankingPage },
      },
    },
    (request) => ranking.page(requireUser(request), request.query),
  )

  api.get(
    '/solvers',
    {
      config,
      schema: { summary: 'Find people by part of a name', querystring: UserQuery, response: { 200: pageOf(Person) } },
    },
    async (request) => {
      const page = await judge.directory.search(request.query)
      return { ...page, items: page.items.map(toPerson) }
    },
  )

  api.get(
    '/solvers/:username',
    {
      config,
      schema: { summary: "Read a person's rank and number solved", params: SolverParams, response: { 200: Solver } },
    },
    async (request) => showSolver(judge, ranking, await solverOf(request)),
  )

  api.get(
    '/solvers/:username/problems',
    {
      config,
      schema: {
        summary: 'List the public problems that a person has solved',
        params: SolverParams,
        querystring: PageQuery,
        response: { 200: pageOf(SolvedProblem) },
      },
    },
    async (request) => listSolved(judge, await solverOf(request), request.query),
  )

  api.get(
    '/solvers/:username/activity',
    {
      config,
      schema: {
        summary: "Count a person's submissions to public problems, day by day",
        params: SolverParams,
        querystring: ActivityQuery,
        response: { 200: Activity },
      },
    },
    async (request) => showActivity(judge, await solverOf(request), request.query.time_zone),
  )
}
