import { Id, IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import { Course, CourseSummary } from '../../../../contracts/judge/courses/courses.ts'
import {
  CopiedCourse,
  CourseAnnouncement,
  CourseAnnouncementText,
  CourseChange,
  CourseCopy,
  CourseQuery,
  NewCourse,
} from '../../../../contracts/judge/courses/setup.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { announce, deleteAnnouncement, editAnnouncement, listAnnouncements } from './announcements.ts'
import { changeCourse, createCourse, deleteCourse, setArchived } from './change.ts'
import { copyCourse } from './copy.ts'
import { courseOf } from './course-of.ts'
import { listCourses, showCourse } from './describe.ts'

const config = { access: 'user' } as const
const forSetters = { access: 'setter' } as const

export function courseRoutes(api: Api, judge: JudgeContext, creations: RateLimit): void {
  const one = { params: IdParams, response: { 200: Course } }

  api.get(
    '/courses',
    {
      config,
      schema: { summary: 'List your courses', querystring: CourseQuery, response: { 200: pageOf(CourseSummary) } },
    },
    (request) => listCourses(judge, requireUser(request), request.query),
  )

  api.post(
    '/courses',
    { config: forSetters, schema: { summary: 'Make a course', body: NewCourse, response: { 201: Course } } },
    async (request, reply) => {
      const user = requireUser(request)
      await creations.consume(user.id)
      return reply.code(201).send(await showCourse(judge, user, await createCourse(judge, user, request.body)))
    },
  )

  api.get('/courses/:id', { config, schema: { ...one, summary: 'Read a course' } }, (request) =>
    showCourse(judge, requireUser(request), request.params.id),
  )

  api.patch(
    '/courses/:id',
    { config, schema: { ...one, summary: 'Change a course', body: CourseChange } },
    async (request) => {
      await changeCourse(judge, await courseOf(judge, request, 'teacher'), request.body)
      return showCourse(judge, requireUser(request), request.params.id)
    },
  )

  for (const [name, summary] of [
    ['archive', 'Archive a course'],
    ['restore', 'Restore an archived course'],
  ]) {
    api.post(`/courses/:id/${name}`, { config, schema: { ...one, summary } }, async (request) => {
      await setArchived(judge, await courseOf(judge, request, 'teacher'), name === 'archive')
      return showCourse(judge, requireUser(request), request.params.id)
    })
  }

  api.post(
    '/courses/:id/copy',
    {
      config: forSetters,
      schema: {
        summary: 'Copy a course for another term',
        description: 'Its settings, classes and assignments, as drafts. No people, work or announcements.',
        params: IdParams,
        body: CourseCopy,
        response: { 201: CopiedCourse },
      },
    },
    async (request, reply) => {
      const access = await courseOf(judge, request, 'teacher')
      await creations.consume(access.viewer.id)
      return reply.code(201).send(await copyCourse(judge, access, request.body))
    },
  )

  api.delete(
    '/courses/:id',
    {
      config,
      schema: { summary: 'Delete a course that has no submissions', params: IdParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await deleteCourse(judge, await courseOf(judge, request, 'teacher'))
      return reply.code(204).send(null)
    },
  )
}

export function announcementRoutes(api: Api, judge: JudgeContext, writings: RateLimit): void {
  const path = '/courses/:id/announcements'
  const params = IdParams.extend({ announcement_id: Id })
  const body = CourseAnnouncementText

  api.get(
    path,
    {
      config,
      schema: {
        summary: "List a course's announcements",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(CourseAnnouncement) },
      },
    },
    async (request) => listAnnouncements(judge, await courseOf(judge, request, 'student'), request.query),
  )

  api.post(
    path,
    {
      config,
      schema: {
        summary: 'Announce something to a course',
        params: IdParams,
        body,
        response: { 201: CourseAnnouncement },
      },
    },
    async (request, reply) => {
      const access = await courseOf(judge, request, 'assistant')
      await writings.consume(access.viewer.id)
      return reply.code(201).send(await announce(judge, access, request.body))
    },
  )

  api.put(
    `${path}/:announcement_id`,
    {
      config,
      schema: { summary: "Edit a course's announcement", params, body, response: { 200: CourseAnnouncement } },
    },
    async (request) => {
      const access = await courseOf(judge, request, 'assistant')
      await writings.consume(access.viewer.id)
      return editAnnouncement(judge, access, request.params.announcement_id, request.body)
    },
  )

  api.delete(
    `${path}/:announcement_id`,
    { config, schema: { summary: "Delete a course's announcement", params, response: { 204: NoContent } } },
    async (request, reply) => {
      await deleteAnnouncement(judge, await courseOf(judge, request, 'assistant'), request.params.announcement_id)
      return reply.code(204).send(null)
    },
  )
}
