import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import { Course } from '../../../../contracts/judge/courses/courses.ts'
import {
  CourseInvitation,
  CourseInvitee,
  JoinCode,
  Joining,
  JoinPreview,
  NewCourseInvitation,
  TypedCode,
} from '../../../../contracts/judge/courses/members.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import { courseOf } from '../setup/course-of.ts'
import { showCourse } from '../setup/describe.ts'
import type { MembersContext } from './context.ts'
import { acceptInvitation, dropInvitation, invite, listInvitations, listInvitees } from './invitations.ts'
import { describeCode, joinCourse, previewJoining, setJoining } from './joining.ts'
import { MemberParams } from './routes.ts'

const config = { access: 'user' } as const
const response = { 204: NoContent }

export function joinRoutes(api: Api, context: MembersContext): void {
  const code = { params: IdParams, response: { 200: JoinCode } }

  api.get(
    '/courses/:id/join-code',
    { config, schema: { ...code, summary: "Read a course's join code" } },
    async (request) => describeCode(context, (await courseOf(context, request, 'assistant')).course.join_code),
  )

  api.post(
    '/courses/:id/join-code',
    { config, schema: { ...code, summary: 'Make a new join code' } },
    async (request) => setJoining(context, await courseOf(context, request, 'teacher'), true),
  )

  api.delete('/courses/:id/join-code', { config, schema: { ...code, summary: 'Close joining' } }, async (request) =>
    setJoining(context, await courseOf(context, request, 'teacher'), false),
  )

  api.post(
    '/courses/join/preview',
    {
      config,
      schema: { summary: 'See which course a join code opens', body: TypedCode, response: { 200: JoinPreview } },
    },
    (request) => previewJoining(context, requireUser(request), request.body.code),
  )

  api.post(
    '/courses/join',
    { config, schema: { summary: 'Join a course by its code', body: Joining, response: { 200: Course } } },
    async (request) => {
      const user = requireUser(request)
      return showCourse(context, user, await joinCourse(context, user, request.body))
    },
  )
}

export function invitationRoutes(api: Api, context: MembersContext): void {
  api.get(
    '/courses/:id/invitations',
    {
      config,
      schema: {
        summary: 'List who is invited to a course',
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(CourseInvitee) },
      },
    },
    async (request) => listInvitees(context, await courseOf(context, request, 'assistant'), request.query),
  )

  api.post(
    '/courses/:id/invitations',
    {
      config,
      schema: {
        summary: 'Invite a student, an assistant or a teacher',
        params: IdParams,
        body: NewCourseInvitation,
        response,
      },
    },
    async (request, reply) => {
      await invite(context, await courseOf(context, request, 'teacher'), request.body)
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/courses/:id/invitations/:user_id',
    { config, schema: { summary: 'Withdraw an invitation to a course', params: MemberParams, response } },
    async (request, reply) => {
      const { course } = await courseOf(context, request, 'teacher')
      await dropInvitation(context, course.id, request.params.user_id)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/courses/invitations',
    {
      config,
      schema: {
        summary: 'List the courses that have invited you',
        querystring: PageQuery,
        response: { 200: pageOf(CourseInvitation) },
      },
    },
    (request) => listInvitations(context, requireUser(request), request.query),
  )

  api.post(
    '/courses/:id/invitation/accept',
    { config, schema: { summary: 'Accept an invitation to a course', params: IdParams, response: { 200: Course } } },
    async (request) => {
      const user = requireUser(request)
      await acceptInvitation(context, user, request.params.id)
      return showCourse(context, user, request.params.id)
    },
  )

  api.delete(
    '/courses/:id/invitation',
    { config, schema: { summary: 'Decline an invitation to a course', params: IdParams, response } },
    async (request, reply) => {
      await dropInvitation(context, request.params.id, requireUser(request).id)
      return reply.code(204).send(null)
    },
  )
}
