import { type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query'
import type { LanguageList } from '../../../../src/contracts/judge/abilities.ts'
import type { ContestSetup } from '../../../../src/contracts/judge/contests/setup.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { LANGUAGES_KEY } from '../../query-keys.ts'
import { CONTESTS_KEY } from '../contest-key.ts'
import { contestKey, useContest, wholeContestKey } from '../use-contest.tsx'

export interface SetupProps {
  setup: ContestSetup
}

export function useSetup(): UseQueryResult<ContestSetup> {
  const { id } = useContest()
  return useQuery({
    queryKey: [...contestKey(id, 'entrants'), 'setup'],
    queryFn: () => api.get<ContestSetup>(apiPath`/contests/${id}/setup`),
  })
}

export function useLanguageList(): LanguageList | undefined {
  return useQuery({ queryKey: LANGUAGES_KEY, queryFn: () => api.get<LanguageList>('/languages') }).data
}

type Save = (method: 'patch' | 'post' | 'put' | 'delete', below: string, body?: object) => Promise<unknown>

/** Waits for a change and then for the contest as it now is, also after a refusal: that may have come from a change. */
export function useSave(): Save {
  const { id } = useContest()
  const queries = useQueryClient()
  return (method, below, body) => {
    const path = apiPath`/contests/${id}` + below
    return (method === 'delete' ? api.delete(path) : api[method](path, body)).finally(() => {
      void queries.invalidateQueries({ queryKey: CONTESTS_KEY })
      return queries.invalidateQueries({ queryKey: wholeContestKey(id) })
    })
  }
}
