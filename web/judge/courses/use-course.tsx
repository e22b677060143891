import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { createContext, type ReactNode, use } from 'react'
import type { Course, CourseEvent } from '../../../src/contracts/judge/courses/courses.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLive } from '../../kit/live.ts'
import { QueryState } from '../../kit/states.tsx'
import { setServerTime } from '../contests/server-clock.ts'
import { refetch } from '../refetch.ts'
import { courseKey, wholeCourseKey } from './course-key.ts'

export { courseKey, wholeCourseKey } from './course-key.ts'

const CourseContext = createContext<Course | undefined>(undefined)

export function isStaff({ my_role }: Pick<Course, 'my_role'>): boolean {
  return my_role !== 'student'
}

/** A teacher, of a course that is not archived. */
export function maySetUp({ my_role, archived_at }: Pick<Course, 'my_role' | 'archived_at'>): boolean {
  return my_role === 'teacher' && archived_at === null
}

async function readCourse(id: string): Promise<Course> {
  const course = await api.get<Course>(apiPath`/courses/${id}`)
  setServerTime(course.server_time)
  return course
}

function Updated({ course, children }: { course: Course; children: ReactNode }): ReactNode {
  const { id } = course
  const onEvent = ({ kind }: CourseEvent): void => refetch(kind === 'course' ? wholeCourseKey(id) : courseKey(id, kind))
  useLive(`course:${id}`, { onEvent, onReady: () => refetch(wholeCourseKey(id)) })
  useLive(isStaff(course) ? `course-staff:${id}` : null, { onEvent })
  return <CourseContext value={course}>{children}</CourseContext>
}

/** Loads the course that the address names, and keeps it and its queries up to date. */
export function WithCourse({ children }: { children: ReactNode }): ReactNode {
  const { id = '' } = useParams({ strict: false })
  // It holds the reader's role and class, and the number of students.
  const query = useQuery({ queryKey: [...courseKey(id, 'members'), 'course'], queryFn: () => readCourse(id) })
  return (
    <QueryState query={query} isPage>
      {(course) => (
        <Updated key={course.id} course={course}>
          {children}
        </Updated>
      )}
    </QueryState>
  )
}

export function useCourse(): Course {
  const course = use(CourseContext)
  if (!course) throw new Error('useCourse needs WithCourse above it')
  return course
}
