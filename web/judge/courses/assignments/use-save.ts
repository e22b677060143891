import { useQueryClient } from '@tanstack/react-query'
import { api, apiPath } from '../../../kit/api.ts'
import { wholeCourseKey } from '../course-key.ts'
import { useAssignment, wholeAssignmentKey } from './use-assignment.tsx'

type Save = (method: 'patch' | 'post' | 'put' | 'delete', below: string, body?: object) => Promise<unknown>

/** Waits for a change and then for the assignment as it now is, also after a refusal: that may have come from a change. */
export function useSave(): Save {
  const { id, course } = useAssignment()
  const queries = useQueryClient()
  return (method, below, body) => {
    const path = apiPath`/assignments/${id}` + below
    return (method === 'delete' ? api.delete(path) : api[method](path, body)).finally(() => {
      void queries.invalidateQueries({ queryKey: wholeCourseKey(course.id) })
      return queries.invalidateQueries({ queryKey: wholeAssignmentKey(id) })
    })
  }
}
