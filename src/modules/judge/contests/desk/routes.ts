import { IdParams, NoContent, pageOf } from '../../../../contracts/common.ts'
import {
  Balloon,
  BalloonChange,
  BalloonParams,
  BalloonQuery,
  Clarification,
  ClarificationParams,
  ClarificationQuery,
  DeskSummary,
  NewAnnouncement,
  NewAnswer,
  NewQuestion,
  ReadMark,
  Rooms,
} from '../../../../contracts/judge/contests/desk.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { listBalloons, listRooms, moveBalloon } from './balloons.ts'
import { listClarifications, markRead, summariseDesk } from './reading.ts'
import { announce, answer, ask, type DeskContext } from './writing.ts'

const config = { access: 'user', allowConfined: true } as const
const params = IdParams

export function clarificationRoutes(api: Api, desk: DeskContext): void {
  const forAnyone = { access: 'public', allowConfined: true } as const
  const created = { 201: Clarification }

  api.get(
    '/contests/:id/clarifications',
    {
      config: forAnyone,
      schema: {
        summary: "List the jury's messages, or the unanswered questions, that you may read",
        params,
        querystring: ClarificationQuery,
        response: { 200: pageOf(Clarification) },
      },
    },
    (request) => listClarifications(desk, optionalUser(request), request.params.id, request.query),
  )

  api.get(
    '/contests/:id/clarifications/summary',
    {
      config: forAnyone,
      schema: { summary: 'Count what is unread and unanswered', params, response: { 200: DeskSummary } },
    },
    (request) => summariseDesk(desk, optionalUser(request), request.params.id),
  )

  api.put(
    '/contests/:id/clarifications/read',
    {
      config,
      schema: {
        summary: 'Mark a message and all before it as read',
        params,
        body: ReadMark,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await markRead(desk, requireUser(request), request.params.id, request.body.up_to)
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/contests/:id/clarifications',
    { config, schema: { summary: 'Ask the jury a question', params, body: NewQuestion, response: created } },
    async (request, reply) =>
      reply.code(201).send(await ask(desk, requireUser(request), request.params.id, request.body)),
  )

  api.post(
    '/contests/:id/clarifications/:clarification_id/answers',
    {
      config,
      schema: {
        summary: 'Answer a question, privately or to all',
        params: ClarificationParams,
        body: NewAnswer,
        response: created,
      },
    },
    async (request, reply) =>
      reply.code(201).send(await answer(desk, requireUser(request), request.params, request.body)),
  )

  api.post(
    '/contests/:id/announcements',
    { config, schema: { summary: 'Tell everyone, or one entrant', params, body: NewAnnouncement, response: created } },
    async (request, reply) =>
      reply.code(201).send(await announce(desk, requireUser(request), request.params.id, request.body)),
  )
}

export function balloonRoutes(api: Api, judge: JudgeContext): void {
  api.get(
    '/contests/:id/balloons',
    {
      config,
      schema: {
        summary: 'List balloons, for the staff',
        params,
        querystring: BalloonQuery,
        response: { 200: pageOf(Balloon) },
      },
    },
    (request) => listBalloons(judge, requireUser(request), request.params.id, request.query),
  )

  api.get(
    '/contests/:id/rooms',
    {
      config,
      schema: { summary: 'List the rooms in which entrants sit, for the staff', params, response: { 200: Rooms } },
    },
    (request) => listRooms(judge, requireUser(request), request.params.id),
  )

  api.put(
    '/contests/:id/balloons/:entrant_id/:problem_id',
    {
      config,
      schema: {
        summary: 'Claim a balloon, mark it as delivered, or put it back',
        params: BalloonParams,
        body: BalloonChange,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await moveBalloon(judge, requireUser(request), request.params, request.body.state)
      return reply.code(204).send(null)
    },
  )
}
