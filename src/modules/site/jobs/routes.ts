import { IdParams, NoContent, pageOf } from '../../../contracts/common.ts'
import { DeadLetter, DeadLetterQuery, JobsOverview, QueueFilter, RetryResult } from '../../../contracts/jobs.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'
import { auditingJobs, discardDeadLetter, listDeadLetters, retryDeadLetter, retryDeadLetters } from './dead-letters.ts'
import { describeJobs, type JobsAdmin } from './overview.ts'

export function jobRoutes(api: Api, admin: JobsAdmin, audit: Audit): void {
  const config = { access: 'admin' } as const
  const { deadLetters } = admin.jobs

  api.get(
    '/admin/jobs',
    { config, schema: { summary: 'The queues, and the processes that work on them', response: { 200: JobsOverview } } },
    () => describeJobs(admin),
  )

  api.get(
    '/admin/jobs/dead',
    {
      config,
      schema: {
        summary: 'List the jobs that were given up, newest first',
        querystring: DeadLetterQuery,
        response: { 200: pageOf(DeadLetter) },
      },
    },
    (request) => listDeadLetters(deadLetters, request.query),
  )

  api.post(
    '/admin/jobs/dead/retry',
    { config, schema: { summary: 'Retry all dead letters', body: QueueFilter, response: { 200: RetryResult } } },
    (request) =>
      retryDeadLetters(deadLetters, request.body.queue, auditingJobs(audit, requireUser(request), 'site.retry_jobs')),
  )

  api.post(
    '/admin/jobs/dead/:id/retry',
    { config, schema: { summary: 'Retry a dead letter', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await retryDeadLetter(
        deadLetters,
        request.params.id,
        auditingJobs(audit, requireUser(request), 'site.retry_jobs'),
      )
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/admin/jobs/dead/:id',
    { config, schema: { summary: 'Discard a dead letter', params: IdParams, response: { 204: NoContent } } },
    async (request, reply) => {
      await discardDeadLetter(
        deadLetters,
        request.params.id,
        auditingJobs(audit, requireUser(request), 'site.discard_job'),
      )
      return reply.code(204).send(null)
    },
  )
}
