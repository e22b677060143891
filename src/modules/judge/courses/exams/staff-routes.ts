import type { FastifyReply, FastifyRequest } from 'fastify'
import { IdParams, NoContent, pageOf } from '../../../../contracts/common.ts'
import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import {
  ClassSittings,
  ExamRelease,
  ExamRules,
  ExamSetup,
  ExamStudent,
  ExamStudentParams,
  ExamStudentQuery,
  ExtraTime,
} from '../../../../contracts/judge/courses/exams.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { AssignmentAccess } from '../access.ts'
import { type ExamContext, requireExam } from './exam-access.ts'
import { type Deed, giveExtraTime, handInFor, letBackIn, releaseDevice } from './proctor.ts'
import { listExamStudents } from './roll.ts'
import { describeSetup, releaseExamResults, requireFinished, setRules, setSittings, showProblems } from './setup.ts'

type Request<Param extends string = 'id'> = FastifyRequest & { params: Record<Param, string> }

const PATH = '/assignments/:id/exam'
const config = { access: 'user' } as const
const response = { 204: NoContent }

const DEEDS = [
  ['reopen', letBackIn, 'Let a student who has handed in start again'],
  ['release-device', releaseDevice, "Release a student's device, which ends their logins"],
  ['hand-in', handInFor, 'Hand an exam in for a student'],
] as const

async function done(reply: FastifyReply, work: Promise<void>): Promise<void> {
  await work
  await reply.code(204).send(null)
}

export function staffRoutes(api: Api, judge: ExamContext): void {
  const examOf = (request: Request, least: CourseRole): Promise<AssignmentAccess> =>
    requireExam(judge, requireUser(request), request.params.id, least)
  const deedOf = async (request: Request<'id' | 'user_id'>): Promise<Deed> => ({
    judge,
    access: await examOf(request, 'assistant'),
    userId: request.params.user_id,
  })
  const params = IdParams

  api.get(
    `${PATH}/setup`,
    { config, schema: { summary: "Read an exam's rules, sittings and counts", params, response: { 200: ExamSetup } } },
    async (request) => describeSetup(judge, await examOf(request, 'assistant'), request.ip),
  )

  api.put(
    `${PATH}/rules`,
    { config, schema: { summary: "Set an exam's rules", params, body: ExamRules, response } },
    async (request, reply) => done(reply, setRules(judge, await examOf(request, 'teacher'), request.body)),
  )

  api.put(
    `${PATH}/sittings`,
    { config, schema: { summary: 'Give classes their own sittings', params, body: ClassSittings, response } },
    async (request, reply) => done(reply, setSittings(judge, await examOf(request, 'teacher'), request.body)),
  )

  for (const what of ['results', 'problems'] as const) {
    api.post(
      `${PATH}/release-${what}`,
      { config, schema: { summary: `Release an exam's ${what}`, params, body: ExamRelease, response } },
      async (request, reply) => {
        const access = await examOf(request, 'teacher')
        if (!request.body.even_if_unfinished) await requireFinished(judge, access)
        return done(reply, what === 'results' ? releaseExamResults(judge, access) : showProblems(judge, access, true))
      },
    )
  }

  api.post(
    `${PATH}/hide-problems`,
    { config, schema: { summary: "Hide an exam's problems again", params, response } },
    async (request, reply) => done(reply, showProblems(judge, await examOf(request, 'teacher'), false)),
  )

  api.get(
    `${PATH}/students`,
    {
      config,
      schema: {
        summary: 'List who is sitting an exam, and who is not',
        params,
        querystring: ExamStudentQuery,
        response: { 200: pageOf(ExamStudent) },
      },
    },
    async (request) => listExamStudents(judge, await examOf(request, 'assistant'), request.query),
  )

  api.put(
    `${PATH}/students/:user_id/extra-time`,
    { config, schema: { summary: "Set a student's extra time", params: ExamStudentParams, body: ExtraTime, response } },
    async (request, reply) => done(reply, giveExtraTime(await deedOf(request), request.body.minutes)),
  )

  for (const [name, act, summary] of DEEDS) {
    api.post(
      `${PATH}/students/:user_id/${name}`,
      { config, schema: { summary, params: ExamStudentParams, response } },
      async (request, reply) => done(reply, act(await deedOf(request))),
    )
  }
}
