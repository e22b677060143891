import { type Page, toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import type { Course, CourseSummary } from '../../../../contracts/judge/courses/courses.ts'
import type { CourseQuery } from '../../../../contracts/judge/courses/setup.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { hasRole, type User } from '../../../accounts/index.ts'
import { renderDescription } from '../../contests/setup/description.ts'
import type { JudgeContext } from '../../context.ts'
import { requireCourse } from '../access.ts'
import { loadClasses } from '../members/classes.ts'
import { countPeople } from '../members/store.ts'
import { selectCourses } from './store.ts'

export async function showCourse(judge: JudgeContext, viewer: User, id: string): Promise<Course> {
  const { course, role, member, nowMs } = await requireCourse(judge, viewer, id)
  const { title, term, description } = course
  const [description_html, student_count, my_class] = await Promise.all([
    renderDescription(judge, description),
    countPeople(judge.db.primary, 'course_members', id, ['student']),
    member?.class_id ? loadClasses(judge.db.primary, id).then((classOf) => classOf(member.class_id)) : null,
  ])
  return {
    ...{ id, title, term, description, description_html, student_count, my_class, my_role: role },
    ...{ languages: JSON.parse(course.languages ?? 'null'), shows_ranking: course.shows_ranking === 1 },
    ...{ archived_at: toTimeOrNull(course.archived_at), server_time: toTime(nowMs) },
  }
}

export async function listCourses(
  { db }: JudgeContext,
  viewer: User,
  query: CourseQuery,
): Promise<Page<CourseSummary>> {
  const { archived, cursor, limit } = query
  const isAdmin = hasRole(viewer, 'admin')
  const filter = { all: isAdmin && query.all === true, archived, before: idCursor(cursor), limit: limit + 1 }
  return toPage(
    await selectCourses(db.primary, viewer.id, filter),
    limit,
    (row) => row.id,
    ({ id, title, term, archived_at, role, class_id, class_name }): CourseSummary => ({
      ...{ id, title, term, archived_at: toTimeOrNull(archived_at) },
      my_role: isAdmin || !role ? 'teacher' : role,
      my_class: class_id === null ? null : { id: class_id, name: class_name ?? '' },
    }),
  )
}
