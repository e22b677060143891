import { IdParams } from '../../../contracts/common.ts'
import { NewRun, Run } from '../../../contracts/judge/runs.ts'
import { SubmissionReceipt } from '../../../contracts/judge/submissions.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { JUDGE_QUEUE } from '../submissions/capacity.ts'
import { showRun } from './show-run.ts'
import { startRun } from './start-run.ts'

export function runRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user', allowConfined: true } as const

  api.post(
    '/runs',
    {
      config: { ...config, fills: JUDGE_QUEUE },
      schema: {
        summary: "Try a program on a problem's samples, or on your own input",
        description:
          'It counts for nothing. Poll the run, or follow the live topic `run:ID`, until its status is `done`. ' +
          'Until then, another run of yours is refused with 429.',
        body: NewRun,
        response: { 202: SubmissionReceipt },
      },
    },
    async (request, reply) => reply.code(202).send(await startRun(judge, requireUser(request), request.body)),
  )

  api.get(
    '/runs/:id',
    { config, schema: { summary: 'Read a run of yours', params: IdParams, response: { 200: Run } } },
    (request) => showRun(judge, requireUser(request), request.params.id),
  )
}
