import { api, apiPath } from '../../../kit/api.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { COURSES_KEY, wholeCourseKey } from '../course-key.ts'

type Method = 'patch' | 'post' | 'put' | 'delete'

export function refreshCourse(id: string): Promise<void> {
  void queryClient.invalidateQueries({ queryKey: COURSES_KEY })
  return queryClient.invalidateQueries({ queryKey: wholeCourseKey(id) })
}

/** For a course that the reader is no longer in, or has just come into. */
export function forgetCourse(id: string): void {
  queryClient.removeQueries({ queryKey: wholeCourseKey(id) })
  void queryClient.invalidateQueries({ queryKey: COURSES_KEY })
}

/** Waits for a change and then for the course as it now is, also after a refusal: that may have come from a change. */
export function saveCourse(id: string, method: Method, below: string, body?: object): Promise<unknown> {
  const path = apiPath`/courses/${id}` + below
  return (method === 'delete' ? api.delete(path) : api[method](path, body)).finally(() => refreshCourse(id))
}
