import { IdParams, pageOf } from '../../../contracts/common.ts'
import {
  Rejudge,
  RejudgeCount,
  RejudgedQuery,
  RejudgedSubmission,
  RejudgeFilter,
  RejudgeQuery,
} from '../../../contracts/judge/rejudges.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { RateLimit, RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { cancelRejudge, listRejudged, listRejudges, showRejudge } from './rejudges.ts'
import { selectForRejudge, startRejudge } from './start.ts'

export const REJUDGE_RATE: RateLimitRule = {
  name: 'judge-rejudges',
  allowed: 60,
  windowMs: MINUTE_MS,
  message: 'Too many rejudges from this account',
}

export function rejudgeRoutes(api: Api, judge: JudgeContext, rateLimit: RateLimit): void {
  const config = { access: 'setter' } as const

  api.get(
    '/rejudges/count',
    {
      config,
      schema: {
        summary: 'Count the submissions that a rejudge would cover',
        querystring: RejudgeFilter,
        response: { 200: RejudgeCount },
      },
    },
    (request) => selectForRejudge(judge, requireUser(request), request.query),
  )

  api.post(
    '/rejudges',
    {
      config,
      schema: {
        summary: "Judge submissions again, on their problem's current version",
        description: 'Name a submission or a problem that you manage. Only admins may leave out both.',
        body: RejudgeFilter,
        response: { 202: Rejudge },
      },
    },
    async (request, reply) => {
      const user = requireUser(request)
      await rateLimit.consume(user.id)
      return reply.code(202).send(await showRejudge(judge, user, await startRejudge(judge, user, request.body)))
    },
  )

  api.get(
    '/rejudges',
    {
      config,
      schema: {
        summary: 'List the rejudges of the problems that you manage, newest first',
        querystring: RejudgeQuery,
        response: { 200: pageOf(Rejudge) },
      },
    },
    (request) => listRejudges(judge, requireUser(request), request.query),
  )

  api.get(
    '/rejudges/:id',
    { config, schema: { summary: "Read a rejudge's progress", params: IdParams, response: { 200: Rejudge } } },
    (request) => showRejudge(judge, requireUser(request), request.params.id),
  )

  api.get(
    '/rejudges/:id/submissions',
    {
      config,
      schema: {
        summary: 'List what a rejudge has queued, with the verdicts before and after',
        params: IdParams,
        querystring: RejudgedQuery,
        response: { 200: pageOf(RejudgedSubmission) },
      },
    },
    (request) => listRejudged(judge, requireUser(request), request.params.id, request.query),
  )

  api.post(
    '/rejudges/:id/cancel',
    {
      config,
      schema: {
        summary: 'Stop a rejudge. Verdicts that have arrived stay',
        params: IdParams,
        response: { 200: Rejudge },
      },
    },
    (request) => cancelRejudge(judge, requireUser(request), request.params.id),
  )
}
