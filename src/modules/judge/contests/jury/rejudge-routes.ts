import { IdParams, PageQuery, pageOf } from '../../../../contracts/common.ts'
import {
  ContestRejudge,
  ContestRejudgeCount,
  ContestRejudgeFilter,
  ContestRejudgeParams,
  NewContestRejudge,
  RejudgedRun,
  RejudgeEffect,
} from '../../../../contracts/judge/contests/jury-rejudges.ts'
import { RejudgedQuery } from '../../../../contracts/judge/rejudges.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { applyRejudge, cancelContestRejudge } from './decide-rejudge.ts'
import { previewEffect } from './effect.ts'
import { listContestRejudges, listRejudgedRuns, showContestRejudge } from './rejudges.ts'
import { countForRejudge, startContestRejudge } from './start-rejudge.ts'

const DECISIONS = [
  ['apply', applyRejudge, 'Let the new verdicts of a rejudge that is `ready` count'],
  ['cancel', cancelContestRejudge, "Cancel a contest's rejudge. No verdict changes"],
] as const

export function juryRejudgeRoutes(api: Api, judge: JudgeContext, rateLimit: RateLimit): void {
  const config = { access: 'user', allowConfined: true } as const
  const params = ContestRejudgeParams

  api.get(
    '/contests/:id/jury/rejudges/count',
    {
      config,
      schema: {
        summary: 'Count the runs that a rejudge would cover',
        params: IdParams,
        querystring: ContestRejudgeFilter,
        response: { 200: ContestRejudgeCount },
      },
    },
    (request) => countForRejudge(judge, requireUser(request), request.params.id, request.query),
  )

  api.post(
    '/contests/:id/jury/rejudges',
    {
      config,
      schema: {
        summary: "Judge runs again on their problem's current version, and hold the new verdicts back",
        description: 'Nothing counts, and no entrant sees anything, until it is applied.',
        params: IdParams,
        body: NewContestRejudge,
        response: { 202: ContestRejudge },
      },
    },
    async (request, reply) => {
      const [user, { id }] = [requireUser(request), request.params]
      await rateLimit.consume(user.id)
      const rejudge_id = await startContestRejudge(judge, user, id, request.body)
      return reply.code(202).send(await showContestRejudge(judge, user, { id, rejudge_id }))
    },
  )

  api.get(
    '/contests/:id/jury/rejudges',
    {
      config,
      schema: {
        summary: "List a contest's rejudges, newest first",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(ContestRejudge) },
      },
    },
    (request) => listContestRejudges(judge, requireUser(request), request.params.id, request.query),
  )

  api.get(
    '/contests/:id/jury/rejudges/:rejudge_id',
    {
      config,
      schema: { summary: "Read the progress of a contest's rejudge", params, response: { 200: ContestRejudge } },
    },
    (request) => showContestRejudge(judge, requireUser(request), request.params),
  )

  api.get(
    '/contests/:id/jury/rejudges/:rejudge_id/runs',
    {
      config,
      schema: {
        summary: 'List the runs that a rejudge has queued, with the verdicts before and after',
        params,
        querystring: RejudgedQuery,
        response: { 200: pageOf(RejudgedRun) },
      },
    },
    (request) => listRejudgedRuns(judge, requireUser(request), request.params, request.query),
  )

  api.get(
    '/contests/:id/jury/rejudges/:rejudge_id/effect',
    {
      config,
      schema: {
        summary: 'See whose rank or result would change if a rejudge were applied now',
        description:
          "It compares the jury's scoreboard, which has no freeze, with the verdicts that have arrived so far.",
        params,
        querystring: PageQuery,
        response: { 200: RejudgeEffect },
      },
    },
    (request) => previewEffect(judge, requireUser(request), request.params, request.query),
  )

  for (const [verb, decide, summary] of DECISIONS) {
    api.post(
      `/contests/:id/jury/rejudges/:rejudge_id/${verb}`,
      { config, schema: { summary, params, response: { 200: ContestRejudge } } },
      async (request) => {
        await decide(judge, requireUser(request), request.params)
        return showContestRejudge(judge, requireUser(request), request.params)
      },
    )
  }
}
