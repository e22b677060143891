import { IdParams } from '../../../../contracts/common.ts'
import { Contest } from '../../../../contracts/judge/contests/contests.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { optionalUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { showContest } from './describe.ts'

export function setupRoutes(api: Api, judge: JudgeContext): void {
  api.get(
    '/contests/:id',
    {
      config: { access: 'public', allowConfined: true },
      schema: { summary: 'Read a contest', params: IdParams, response: { 200: Contest } },
    },
    (request) => showContest(judge, optionalUser(request), request.params.id),
  )
}
