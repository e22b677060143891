import { z } from 'zod'
import { Id, IdParams, NoContent, pageOf } from '../../../../contracts/common.ts'
import { CountedClass, CourseClass } from '../../../../contracts/judge/courses/courses.ts'
import {
  ClassName,
  CourseMember,
  CourseStaffMember,
  MemberChange,
  StudentMove,
  StudentQuery,
} from '../../../../contracts/judge/courses/members.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import { courseOf } from '../setup/course-of.ts'
import { addClass, deleteClass, listClasses, renameClass } from './classes.ts'
import type { MembersContext } from './context.ts'
import { listStaff, listStudents } from './list.ts'
import { changeMember, moveStudents, removeMember } from './members.ts'

const config = { access: 'user' } as const
const response = { 204: NoContent }

export const MemberParams = IdParams.extend({ user_id: Id })

export function memberRoutes(api: Api, context: MembersContext): void {
  api.get(
    '/courses/:id/students',
    {
      config,
      schema: {
        summary: "List a course's students",
        params: IdParams,
        querystring: StudentQuery,
        response: { 200: pageOf(CourseMember) },
      },
    },
    async (request) => listStudents(context, await courseOf(context, request, 'assistant'), request.query),
  )

  api.get(
    '/courses/:id/staff',
    {
      config,
      schema: { summary: "List a course's staff", params: IdParams, response: { 200: pageOf(CourseStaffMember) } },
    },
    async (request) => ({
      items: await listStaff(context, await courseOf(context, request, 'student')),
      next_cursor: null,
    }),
  )

  api.post(
    '/courses/:id/students/move',
    { config, schema: { summary: 'Move students to a class', params: IdParams, body: StudentMove, response } },
    async (request, reply) => {
      await moveStudents(context, await courseOf(context, request, 'teacher'), request.body)
      return reply.code(204).send(null)
    },
  )

  api.patch(
    '/courses/:id/members/:user_id',
    {
      config,
      schema: { summary: "Change a member's name, class or role", params: MemberParams, body: MemberChange, response },
    },
    async (request, reply) => {
      await changeMember(context, await courseOf(context, request, 'teacher'), request.params.user_id, request.body)
      return reply.code(204).send(null)
    },
  )

  api.delete(
    '/courses/:id/members/:user_id',
    {
      config,
      schema: {
        summary: 'Remove a member, or leave a course',
        description: 'Their work is kept.',
        params: MemberParams,
        response,
      },
    },
    async (request, reply) => {
      const { user_id } = request.params
      const least = user_id === requireUser(request).id ? 'student' : 'teacher'
      await removeMember(context, await courseOf(context, request, least), user_id)
      return reply.code(204).send(null)
    },
  )
}

export function classRoutes(api: Api, context: MembersContext): void {
  const params = z.object({ id: Id, class_id: Id })

  api.get(
    '/courses/:id/classes',
    {
      config,
      schema: { summary: "List a course's classes", params: IdParams, response: { 200: pageOf(CountedClass) } },
    },
    async (request) => ({
      items: await listClasses(context, await courseOf(context, request, 'student')),
      next_cursor: null,
    }),
  )

  api.post(
    '/courses/:id/classes',
    { config, schema: { summary: 'Add a class', params: IdParams, body: ClassName, response: { 201: CourseClass } } },
    async (request, reply) =>
      reply.code(201).send(await addClass(context, await courseOf(context, request, 'teacher'), request.body.name)),
  )

  api.patch(
    '/courses/:id/classes/:class_id',
    { config, schema: { summary: 'Rename a class', params, body: ClassName, response: { 200: CourseClass } } },
    async (request) =>
      renameClass(context, await courseOf(context, request, 'teacher'), request.params.class_id, request.body.name),
  )

  api.delete(
    '/courses/:id/classes/:class_id',
    { config, schema: { summary: 'Delete an empty class', params, response } },
    async (request, reply) => {
      await deleteClass(context, await courseOf(context, request, 'teacher'), request.params.class_id)
      return reply.code(204).send(null)
    },
  )
}
