import type { CourseStaffMember } from '../../../../src/contracts/judge/courses/members.ts'
import { apiPath } from '../../../kit/api.ts'
import { type PagedList, usePagedList } from '../../../kit/paged-list.tsx'
import { courseKey } from '../course-key.ts'

export function useStaff(courseId: string): PagedList<CourseStaffMember> {
  return usePagedList(courseKey(courseId, 'members'), apiPath`/courses/${courseId}/staff`)
}
