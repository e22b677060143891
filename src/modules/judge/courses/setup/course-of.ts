import type { FastifyRequest } from 'fastify'
import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { type CourseAccess, requireCourse } from '../access.ts'

export type CourseRequest = FastifyRequest & { params: { id: string } }

/** The course that a request's path names. */
export function courseOf(judge: JudgeContext, request: CourseRequest, least: CourseRole): Promise<CourseAccess> {
  return requireCourse(judge, requireUser(request), request.params.id, least)
}
