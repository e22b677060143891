import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { Page } from '../../../../src/contracts/common.ts'
import type { AssignmentProblem, Work, WorkQuery } from '../../../../src/contracts/judge/courses/working.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { type PagedList, usePagedList } from '../../../kit/paged-list.tsx'
import { useUntilJudged } from '../../submissions/submission-list.tsx'
import { POLL_MS } from '../../submissions/use-submission.ts'
import { assignmentKey, useAssignment } from '../assignments/use-assignment.tsx'
import { withOwnTitle } from '../own-title.ts'

/** They carry the reader's own state, which a verdict changes. */
export function useAssignmentProblems(): UseQueryResult<AssignmentProblem[]> {
  const { id, are_results_held } = useAssignment()
  const language = useLanguage()
  return useQuery({
    queryKey: [...assignmentKey(id, 'work'), 'problems'],
    queryFn: async () => (await api.get<Page<AssignmentProblem>>(apiPath`/assignments/${id}/problems`)).items,
    select: (problems) => problems.map((problem) => withOwnTitle(problem, language)),
    refetchInterval: ({ state }) =>
      !are_results_held && state.data?.some(({ my_status }) => my_status === 'submitted') ? POLL_MS : false,
  })
}

export function useWork(query: Partial<WorkQuery>): PagedList<Work> {
  const { id } = useAssignment()
  return useUntilJudged(
    usePagedList<Work>(assignmentKey(id, 'work'), apiPath`/assignments/${id}/submissions`, { query }),
  )
}
