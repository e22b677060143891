import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import { Contest, ContestSummary } from '../../../../contracts/judge/contests/contests.ts'
import {
  ContestChange,
  ContestQuery,
  ContestSetup,
  NewContest,
  NewEnd,
  NewStart,
  ProblemPlacements,
  StaffChange,
  StaffMember,
  StaffParams,
} from '../../../../contracts/judge/contests/setup.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { optionalUser, requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { changeContest, createContest, extendContest, postponeContest } from './change.ts'
import { deleteContest } from './delete.ts'
import { showContest } from './describe.ts'
import { listContests } from './list.ts'
import { placeProblems, showSetup } from './problems.ts'
import { appointStaff, dismissStaff, listStaff, type NotifyStaff } from './staff.ts'

/** An organiser may be a contest account, imported from a CLICS file. */
const ORGANISING = { access: 'user', allowConfined: true } as const

export function contestRoutes(api: Api, judge: JudgeContext): void {
  api.get(
    '/contests',
    {
      config: { access: 'public' },
      schema: {
        summary: 'List contests, the latest start first; upcoming ones alone, the soonest first',
        querystring: ContestQuery,
        response: { 200: pageOf(ContestSummary) },
      },
    },
    (request) => listContests(judge, optionalUser(request), request.query),
  )

  api.post(
    '/contests',
    {
      config: { access: 'setter' },
      schema: { summary: 'Make a contest, as a draft', body: NewContest, response: { 201: Contest } },
    },
    async (request, reply) => {
      const user = requireUser(request)
      return reply.code(201).send(await showContest(judge, user, await createContest(judge, user, request.body)))
    },
  )

  api.get(
    '/contests/:id',
    {
      config: { access: 'public', allowConfined: true },
      schema: { summary: 'Read a contest', params: IdParams, response: { 200: Contest } },
    },
    (request) => showContest(judge, optionalUser(request), request.params.id),
  )

  api.patch(
    '/contests/:id',
    {
      config: ORGANISING,
      schema: {
        summary: 'Change or publish a contest',
        params: IdParams,
        body: ContestChange,
        response: { 200: Contest },
      },
    },
    async (request) => {
      await changeContest(judge, requireUser(request), request.params.id, request.body)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )

  api.delete(
    '/contests/:id',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Delete a contest that has no runs, or only imported ones',
        params: IdParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await deleteContest(judge, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/contests/:id/postpone',
    {
      config: ORGANISING,
      schema: {
        summary: 'Move the start later, and the freeze and the end with it',
        params: IdParams,
        body: NewStart,
        response: { 200: Contest },
      },
    },
    async (request) => {
      await postponeContest(judge, requireUser(request), request.params.id, request.body.starts_at)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )

  api.post(
    '/contests/:id/extend',
    {
      config: ORGANISING,
      schema: {
        summary: 'Move the end later, and with it a freeze that has not begun',
        params: IdParams,
        body: NewEnd,
        response: { 200: Contest },
      },
    },
    async (request) => {
      await extendContest(judge, requireUser(request), request.params.id, request.body.ends_at)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )

  api.get(
    '/contests/:id/setup',
    {
      config: ORGANISING,
      schema: {
        summary: 'Read what an organiser needs to set a contest up',
        params: IdParams,
        response: { 200: ContestSetup },
      },
    },
    (request) => showSetup(judge, requireUser(request), request.params.id),
  )

  api.put(
    '/contests/:id/problems',
    {
      config: ORGANISING,
      schema: {
        summary: "Replace a contest's problems, in their order",
        description: 'A hidden problem can be added only by someone who manages it.',
        params: IdParams,
        body: ProblemPlacements,
        response: { 200: ContestSetup },
      },
    },
    async (request) => {
      await placeProblems(judge, requireUser(request), request.params.id, request.body.problems)
      return showSetup(judge, requireUser(request), request.params.id)
    },
  )
}

export function staffRoutes(api: Api, judge: JudgeContext, notify: NotifyStaff): void {
  api.get(
    '/contests/:id/staff',
    {
      config: ORGANISING,
      schema: {
        summary: "List a contest's staff, besides its owner and admins",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(StaffMember) },
      },
    },
    (request) => listStaff(judge, requireUser(request), request.params.id, request.query),
  )

  api.put(
    '/contests/:id/staff/:username',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Give someone a role in a contest',
        params: StaffParams,
        body: StaffChange,
        response: { 200: StaffMember },
      },
    },
    (request) => appointStaff(judge, notify, requireUser(request), { ...request.params, ...request.body }),
  )

  api.delete(
    '/contests/:id/staff/:username',
    {
      config: { access: 'user' },
      schema: { summary: "Take someone off a contest's staff", params: StaffParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await dismissStaff(judge, requireUser(request), request.params.id, request.params.username)
      return reply.code(204).send(null)
    },
  )
}
