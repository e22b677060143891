import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query'
import type { Page } from '../../../../src/contracts/common.ts'
import type { ManagedGroup } from '../../../../src/contracts/judge/contests/entrants.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import type { Question } from '../../../kit/confirm-dialog.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { toastError } from '../../../kit/toast.ts'
import { contestKey, wholeContestKey } from '../use-contest.tsx'

export const entrantsKey = (contestId: string): string[] => contestKey(contestId, 'entrants')

export function refreshContest(contestId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: wholeContestKey(contestId) })
}

export function useGroups(contestId: string): UseQueryResult<Page<ManagedGroup>> {
  return useQuery({
    queryKey: [...entrantsKey(contestId), 'groups'],
    queryFn: () => api.get<Page<ManagedGroup>>(apiPath`/contests/${contestId}/groups`),
  })
}

interface Deed {
  /** Asked first, if given. */
  question?: Question | undefined
  act(): Promise<unknown>
}

/** Does what a button stands for, and then reads the contest again. */
export function useDeed(contestId: string): UseMutationResult<void, unknown, Deed> {
  return useMutation({
    async mutationFn({ question, act }: Deed) {
      if (question && !(await askToConfirm(question))) return
      await act()
      await refreshContest(contestId)
    },
    onError: toastError,
  })
}

/** As typed or pasted: a column, or a line with commas or spaces. */
export function splitUsernames(text: string): string[] {
  return text.split(/[\s,;、，]+/).filter(Boolean)
}
