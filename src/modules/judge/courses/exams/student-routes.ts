import { IdParams, NoContent } from '../../../../contracts/common.ts'
import { Exam } from '../../../../contracts/judge/courses/exams.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { nameDevice, requirePrincipal, requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { holdsRole } from '../access.ts'
import { requireExam } from './exam-access.ts'
import { describeExam, handIn, startExam } from './sit.ts'

const PATH = '/assignments/:id/exam'

export function studentRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user', allowConfined: true } as const
  const done = { params: IdParams, response: { 204: NoContent } }

  api.get(
    PATH,
    { config, schema: { summary: "Read an exam's rules and your sitting", params: IdParams, response: { 200: Exam } } },
    async (request, reply) => {
      const access = await requireExam(judge, requireUser(request), request.params.id)
      // Ahead of the start, or another tab could hear of it before this browser has its name, and be taken for a stranger.
      if (access.assignment.is_one_device && !holdsRole(access, 'assistant')) nameDevice(reply)
      return describeExam(judge, access, request.ip)
    },
  )

  api.post(
    `${PATH}/start`,
    {
      config: { ...config, loginOnly: true },
      schema: {
        ...done,
        summary: 'Start an exam',
        description: 'Until your time ends or you hand in, all your logins and keys open only this exam.',
      },
    },
    async (request, reply) => {
      const principal = requirePrincipal(request)
      const access = await requireExam(judge, principal.user, request.params.id)
      await startExam(judge, access, principal, nameDevice(reply))
      return reply.code(204).send(null)
    },
  )

  api.post(
    `${PATH}/hand-in`,
    { config, schema: { ...done, summary: 'Hand an exam in', description: 'Only the staff can let you back in.' } },
    async (request, reply) => {
      await handIn(judge, await requireExam(judge, requireUser(request), request.params.id))
      return reply.code(204).send(null)
    },
  )
}
