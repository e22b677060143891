import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { createContext, type ReactNode, use } from 'react'
import type { Contest, ContestEvent } from '../../../src/contracts/judge/contests/contests.ts'
import { api, apiPath } from '../../kit/api.ts'
import { QueryState } from '../../kit/states.tsx'

/** Queries under a key are read again when a live event of its kind arrives. */
export function contestKey(id: string, kind: ContestEvent['kind']): string[] {
  return ['judge', 'contest', id, kind]
}

const ContestContext = createContext<Contest | undefined>(undefined)

/** Loads the contest that the address names, and keeps it and its queries up to date. */
export function WithContest({ children }: { children: ReactNode }): ReactNode {
  const { id = '' } = useParams({ strict: false })
  const query = useQuery({
    queryKey: contestKey(id, 'contest'),
    queryFn: () => api.get<Contest>(apiPath`/contests/${id}`),
  })
  return (
    <QueryState query={query} isPage>
      {(contest) => <ContestContext value={contest}>{children}</ContestContext>}
    </QueryState>
  )
}

export function useContest(): Contest {
  const contest = use(ContestContext)
  if (!contest) throw new Error('useContest needs WithContest above it')
  return contest
}
