import { ProblemParams } from '../../../../contracts/judge/problems.ts'
import { Verification } from '../../../../contracts/judge/verification.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { JudgeContext } from '../../context.ts'
import { managedOf } from '../setting/routes.ts'
import { showVerification, startVerification } from './verification.ts'

export function verificationRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'setter' } as const
  const params = ProblemParams
  api.post(
    '/problems/:id/verification',
    {
      config,
      schema: {
        summary: "Judge a problem's own solutions against what is expected",
        params,
        response: { 202: Verification },
      },
    },
    async (request, reply) => reply.code(202).send(await startVerification(judge, await managedOf(judge, request))),
  )
  api.get(
    '/problems/:id/verification',
    { config, schema: { summary: 'Read the newest verification', params, response: { 200: Verification } } },
    async (request) => showVerification(judge, await managedOf(judge, request)),
  )
}
