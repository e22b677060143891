import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import {
  Assignment,
  AssignmentChange,
  AssignmentPlacements,
  AssignmentSetup,
  AssignmentSummary,
  NewAssignment,
} from '../../../../contracts/judge/courses/assignments.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireAssignment, requireCourse } from '../access.ts'
import { describeAssignment, listAssignments, listDue } from './describe.ts'
import { changeAssignment, createAssignment, deleteAssignment } from './manage.ts'
import { placeProblems, showSetup } from './problems.ts'

export function assignmentRoutes(api: Api, judge: JudgeContext): void {
  const config = { access: 'user' } as const
  const show = async (user: User, id: string): Promise<Assignment> =>
    describeAssignment(judge, await requireAssignment(judge, user, id))

  api.get(
    '/assignments',
    {
      config,
      schema: {
        summary: 'List what is due in the courses that you study, the nearest deadline first',
        querystring: PageQuery,
        response: { 200: pageOf(AssignmentSummary) },
      },
    },
    (request) => listDue(judge, requireUser(request), request.query),
  )

  api.get(
    '/courses/:id/assignments',
    {
      config,
      schema: {
        summary: "List a course's assignments, by your deadline",
        description: 'Only its staff get the drafts.',
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(AssignmentSummary) },
      },
    },
    async (request) =>
      listAssignments(judge, await requireCourse(judge, requireUser(request), request.params.id), request.query),
  )

  api.post(
    '/courses/:id/assignments',
    {
      config,
      schema: {
        summary: 'Make an assignment or an exam',
        params: IdParams,
        body: NewAssignment,
        response: { 201: Assignment },
      },
    },
    async (request, reply) => {
      const user = requireUser(request)
      return reply
        .code(201)
        .send(await show(user, await createAssignment(judge, user, request.params.id, request.body)))
    },
  )

  api.get(
    '/assignments/:id',
    {
      config: { ...config, allowConfined: true },
      schema: { summary: 'Read an assignment, with your own terms', params: IdParams, response: { 200: Assignment } },
    },
    (request) => show(requireUser(request), request.params.id),
  )

  api.patch(
    '/assignments/:id',
    {
      config,
      schema: {
        summary: 'Change or publish an assignment',
        description: 'Marks follow the new deadline and penalty, also for work that was already sent.',
        params: IdParams,
        body: AssignmentChange,
        response: { 200: Assignment },
      },
    },
    async (request) => {
      await changeAssignment(judge, requireUser(request), request.params.id, request.body)
      return show(requireUser(request), request.params.id)
    },
  )

  api.delete(
    '/assignments/:id',
    {
      config,
      schema: { summary: 'Delete an assignment that has no work', params: IdParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await deleteAssignment(judge, requireUser(request), request.params.id)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/assignments/:id/setup',
    {
      config,
      schema: {
        summary: "See an assignment's problems as its teacher does",
        params: IdParams,
        response: { 200: AssignmentSetup },
      },
    },
    (request) => showSetup(judge, requireUser(request), request.params.id),
  )

  api.put(
    '/assignments/:id/problems',
    {
      config,
      schema: {
        summary: "Replace an assignment's problems",
        description: 'Add your own hidden problems, or any public one. One that has work cannot be taken out.',
        params: IdParams,
        body: AssignmentPlacements,
        response: { 200: AssignmentSetup },
      },
    },
    async (request) => {
      await placeProblems(judge, requireUser(request), request.params.id, request.body.problems)
      return showSetup(judge, requireUser(request), request.params.id)
    },
  )
}
