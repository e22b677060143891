import { IdParams } from '../../../../contracts/common.ts'
import {
  JuryRunDetail,
  JuryRunDetailQuery,
  JuryRunList,
  JuryRunQuery,
  Override,
  RulingGrounds,
  RunParams,
} from '../../../../contracts/judge/contests/jury.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { overrideVerdict, restoreVerdict, setRunCounting } from './rulings.ts'
import { showJuryRun } from './run-detail.ts'
import { listJuryRuns } from './runs.ts'

const RULINGS = [
  ['restore', 'Take an override back, so that the run has the verdict of its judging again'],
  ['ignore', 'Ignore a run, as if it had not been sent'],
  ['count', 'Count an ignored run again'],
] as const

export function juryRunRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user', allowConfined: true } as const
  const response = { 200: JuryRunDetail }

  api.get(
    '/contests/:id/jury/runs',
    {
      config,
      schema: {
        summary: "List a contest's runs for its jury, newest first, with the frozen verdicts",
        description: 'The live topic `contest-jury:ID` says when to read it again.',
        params: IdParams,
        querystring: JuryRunQuery,
        response: { 200: JuryRunList },
      },
    },
    (request) => listJuryRuns(judge, requireUser(request), request.params.id, request.query),
  )

  api.get(
    '/contests/:id/jury/runs/:run_id',
    {
      config,
      schema: {
        summary: 'Read a run as the jury: its source, tests, judgings and rulings',
        params: RunParams,
        querystring: JuryRunDetailQuery,
        response,
      },
    },
    (request) => showJuryRun(judge, requireUser(request), request.params, request.query.judging),
  )

  api.put(
    '/contests/:id/jury/runs/:run_id/verdict',
    { config, schema: { summary: "Override a run's verdict", params: RunParams, body: Override, response } },
    async (request) => {
      await overrideVerdict(judge, requireUser(request), request.params, request.body)
      return showJuryRun(judge, requireUser(request), request.params)
    },
  )

  for (const [kind, summary] of RULINGS) {
    api.post(
      `/contests/:id/jury/runs/:run_id/${kind}`,
      { config, schema: { summary, params: RunParams, body: RulingGrounds, response } },
      async (request) => {
        const [user, { params, body }] = [requireUser(request), request]
        if (kind === 'restore') await restoreVerdict(judge, user, params, body.reason)
        else await setRunCounting(judge, user, params, { kind, reason: body.reason })
        return showJuryRun(judge, user, params)
      },
    )
  }
}
