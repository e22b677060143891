import { useQuery } from '@tanstack/react-query'
import type { CountedClass } from '../../../src/contracts/judge/courses/courses.ts'
import { api, apiPath } from '../../kit/api.ts'
import { courseKey } from './course-key.ts'

/** By name. Empty until they have loaded. */
export function useClasses(courseId: string): CountedClass[] {
  const { data } = useQuery({
    queryKey: [...courseKey(courseId, 'members'), 'classes'],
    queryFn: () => api.get<{ items: CountedClass[] }>(apiPath`/courses/${courseId}/classes`),
  })
  return data?.items ?? []
}
