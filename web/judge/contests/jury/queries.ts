import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { JuryRunList } from '../../../../src/contracts/judge/contests/jury.ts'
import type { ContestRejudge } from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { contestKey, useContest, wholeContestKey } from '../use-contest.tsx'

/** A held verdict causes no live event, so progress is asked for. */
export const PROGRESS_POLL_MS = 1500

export function isUnderWay({ status }: ContestRejudge): boolean {
  return status === 'judging' || status === 'applying'
}

/** The contest's problems and its counts of open runs, which no filter changes. */
export function useJuryOverview(): UseQueryResult<JuryRunList> {
  const { id } = useContest()
  return useQuery({
    queryKey: [...contestKey(id, 'runs'), 'jury-overview'],
    queryFn: () => api.get<JuryRunList>(apiPath`/contests/${id}/jury/runs`, { query: { limit: 1 } }),
  })
}

export function refreshContest(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: wholeContestKey(id) })
}
