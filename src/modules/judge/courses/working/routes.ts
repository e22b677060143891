import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import {
  AssignmentProblem,
  AssignmentProblemDetail,
  AssignmentProblemParams,
  Work,
  WorkQuery,
  WorkRejudgeFilter,
  WorkRejudgeParams,
} from '../../../../contracts/judge/courses/working.ts'
import { Rejudge } from '../../../../contracts/judge/rejudges.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireAssignment } from '../access.ts'
import { listAssignmentProblems, showAssignmentProblem } from './problems.ts'
import { listWorkRejudges, rejudgeWork, stopWorkRejudge } from './rejudges.ts'
import { listWork } from './work.ts'

export function workingRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user', allowConfined: true } as const

  api.get(
    '/assignments/:id/problems',
    {
      config,
      schema: {
        summary: "List an assignment's problems, with how far you are",
        description: 'For a student it is empty until they open, and in an exam unless they sit it or it is released.',
        params: IdParams,
        response: { 200: pageOf(AssignmentProblem) },
      },
    },
    async (request) =>
      listAssignmentProblems(judge, await requireAssignment(judge, requireUser(request), request.params.id)),
  )

  api.get(
    '/assignments/:id/problems/:label',
    {
      config,
      schema: {
        summary: 'Read a problem of an assignment',
        params: AssignmentProblemParams,
        response: { 200: AssignmentProblemDetail },
      },
    },
    async (request) => {
      const { id, label } = request.params
      return showAssignmentProblem(judge, await requireAssignment(judge, requireUser(request), id), label)
    },
  )

  api.get(
    '/assignments/:id/submissions',
    {
      config,
      schema: {
        summary: "List an assignment's submissions, newest first: your own, or everyone's for the staff",
        params: IdParams,
        querystring: WorkQuery,
        response: { 200: pageOf(Work) },
      },
    },
    async (request) =>
      listWork(judge, await requireAssignment(judge, requireUser(request), request.params.id), request.query),
  )
}

export function workRejudgeRoutes(api: Api, judge: JudgeContext, rateLimit: RateLimit): void {
  const config = { access: 'user' } as const

  api.post(
    '/assignments/:id/rejudges',
    {
      config,
      schema: {
        summary: "Judge an assignment's submissions again, on their problems' current versions",
        description: 'Marks follow each new verdict as it arrives.',
        params: IdParams,
        body: WorkRejudgeFilter,
        response: { 202: Rejudge },
      },
    },
    async (request, reply) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await rateLimit.consume(access.viewer.id)
      return reply.code(202).send(await rejudgeWork(judge, access, request.body))
    },
  )

  api.get(
    '/assignments/:id/rejudges',
    {
      config,
      schema: {
        summary: "List an assignment's rejudges with their progress, newest first",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(Rejudge) },
      },
    },
    async (request) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      return listWorkRejudges(judge, access, request.query)
    },
  )

  api.post(
    '/assignments/:id/rejudges/:rejudge_id/cancel',
    {
      config,
      schema: {
        summary: "Stop an assignment's rejudge. Verdicts that have arrived stay",
        params: WorkRejudgeParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      const access = await requireAssignment(judge, requireUser(request), request.params.id, 'assistant')
      await stopWorkRejudge(judge, access, request.params.rejudge_id)
      return reply.code(204).send(null)
    },
  )
}
