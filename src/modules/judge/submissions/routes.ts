import { IdParams, NoContent, pageOf } from '../../../contracts/common.ts'
import { JudgeStatus, LanguageList } from '../../../contracts/judge/abilities.ts'
import {
  NewSubmission,
  Submission,
  SubmissionQuery,
  SubmissionReceipt,
  SubmissionSummary,
} from '../../../contracts/judge/submissions.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { JUDGE_QUEUE } from './capacity.ts'
import { listSubmissions } from './lists.ts'
import { setSharing, showSubmission } from './submissions.ts'
import { submit } from './submit.ts'
import { toJudgeStatus, toLanguageList } from './workers.ts'

export function submissionRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user' } as const
  const inContests = { ...config, allowConfined: true }

  api.get(
    '/languages',
    {
      config: { access: 'public', allowConfined: true },
      schema: { summary: 'List the languages that the running workers can judge', response: { 200: LanguageList } },
    },
    async () => toLanguageList(await judge.capacity()),
  )

  api.get(
    '/admin/judge',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'See each process that judges: whether its sandbox and each language work, and why not',
        response: { 200: JudgeStatus },
      },
    },
    async () => toJudgeStatus(await judge.capacity()),
  )

  api.post(
    '/submissions',
    {
      config: { ...inContests, vital: true, fills: JUDGE_QUEUE },
      schema: {
        summary: 'Submit a program',
        description: 'Poll the submission, or follow the live topic `submission:ID`, until its status is `done`.',
        body: NewSubmission,
        response: { 202: SubmissionReceipt },
      },
    },
    async (request, reply) => reply.code(202).send(await submit(judge, requireUser(request), request.body)),
  )

  api.get(
    '/submissions',
    {
      config,
      schema: {
        summary: 'List submissions, newest first: your own unless you ask for others',
        querystring: SubmissionQuery,
        response: { 200: pageOf(SubmissionSummary) },
      },
    },
    (request) => listSubmissions(judge, requireUser(request), request.query),
  )

  api.get(
    '/submissions/:id',
    { config: inContests, schema: { summary: 'Read a submission', params: IdParams, response: { 200: Submission } } },
    (request) => showSubmission(judge, requireUser(request), request.params.id),
  )

  for (const [method, summary] of [
    ['PUT', 'Share your submission with every account'],
    ['DELETE', 'Stop sharing a submission'],
  ] as const) {
    api.route({
      method,
      url: '/submissions/:id/sharing',
      config,
      schema: { summary, params: IdParams, response: { 204: NoContent } },
      async handler(request, reply) {
        await setSharing(judge, requireUser(request), request.params.id, method === 'PUT')
        return reply.code(204).send(null)
      },
    })
  }
}
