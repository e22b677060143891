import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { Page } from '../../../../src/contracts/common.ts'
import type { ContestProblem, OwnRun } from '../../../../src/contracts/judge/contests/competing.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { type PagedList, usePagedList } from '../../../kit/paged-list.tsx'
import { useSession } from '../../../kit/session.ts'
import { titleIn } from '../../../kit/titles.ts'
import { POLL_MS } from '../../submissions/use-submission.ts'
import { contestKey, useContest } from '../use-contest.tsx'

/** They carry the entrant's own results, so they follow its runs. Each title is in the reader's language. */
export function useContestProblems(): UseQueryResult<ContestProblem[]> {
  const { id, my_entrant } = useContest()
  const language = useLanguage()
  return useQuery({
    queryKey: [...contestKey(id, my_entrant ? 'runs' : 'contest'), 'own-problems'],
    queryFn: async () => (await api.get<Page<ContestProblem>>(apiPath`/contests/${id}/problems`)).items,
    placeholderData: (earlier) => earlier,
    select: (problems) => problems.map((problem) => ({ ...problem, title: titleIn(problem, language) })),
  })
}

/** Gives a problem's title in the reader's language, once the list of problems is there. */
export function useTitleOf(): (problem: { label: string; title: string }) => string {
  const problems = useContestProblems().data
  return ({ label, title }) => problems?.find((problem) => problem.label === label)?.title ?? title
}

/** While one is unjudged it also polls, since a proxy may hold the live stream back. */
export function useOwnRuns(label?: string): PagedList<OwnRun> {
  const { id } = useContest()
  const queries = useQueryClient()
  const list = usePagedList<OwnRun>(contestKey(id, 'runs'), apiPath`/contests/${id}/my-runs`, {
    query: { label },
    enabled: useSession().user !== null,
  })
  const hasPending = list.items.some(({ status }) => status !== 'done')
  useEffect(() => {
    if (!hasPending) return
    const poll = (): unknown =>
      queries.invalidateQueries({ queryKey: contestKey(id, 'runs') }, { cancelRefetch: false })
    const timer = setInterval(() => document.hidden || poll(), POLL_MS)
    return () => clearInterval(timer)
  }, [hasPending, id, queries])
  return list
}
