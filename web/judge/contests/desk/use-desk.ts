import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { DeskSummary } from '../../../../src/contracts/judge/contests/desk.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { queryClient } from '../../../kit/query-client.ts'
import { useSession } from '../../../kit/session.ts'
import { contestKey, isStaff, useContest } from '../use-contest.tsx'

export const deskKey = (contestId: string): string[] => contestKey(contestId, 'clarifications')

/** A guest has nothing unread and cannot ask, so this stays idle for one. */
export function useDesk(): UseQueryResult<DeskSummary> {
  const { id } = useContest()
  return useQuery({
    queryKey: [...deskKey(id), 'summary'],
    queryFn: () => api.get<DeskSummary>(apiPath`/contests/${id}/clarifications/summary`),
    enabled: useSession().user !== null,
  })
}

/** What waits for the reader: questions for the jury, and unread messages for everyone else. */
export function useDeskCount(): number {
  const { data } = useDesk()
  return (isStaff(useContest(), 'judge') ? data?.unanswered_count : data?.unread_count) ?? 0
}

export function refreshDesk(contestId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: deskKey(contestId) })
}

export async function markRead(contestId: string, messageId: string): Promise<void> {
  await api.put(apiPath`/contests/${contestId}/clarifications/read`, { up_to: messageId })
  await refreshDesk(contestId)
}
