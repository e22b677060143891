import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { createContext, type ReactNode, use } from 'react'
import type { Contest } from '../../../src/contracts/judge/contests/contests.ts'
import { api, apiPath } from '../../kit/api.ts'
import { QueryState } from '../../kit/states.tsx'
import { contestKey } from './contest-key.ts'
import { setServerTime } from './server-clock.ts'
import { useContestUpdates } from './setup/use-contest-updates.ts'

export { contestKey, wholeContestKey } from './contest-key.ts'
export { isStaff } from './roles.ts'
export { useServerNow } from './server-clock.ts'

const ContestContext = createContext<Contest | undefined>(undefined)

async function readContest(id: string): Promise<Contest> {
  const contest = await api.get<Contest>(apiPath`/contests/${id}`)
  setServerTime(contest.server_time)
  return contest
}

function Updated({ contest, children }: { contest: Contest; children: ReactNode }): ReactNode {
  useContestUpdates(contest)
  return <ContestContext value={contest}>{children}</ContestContext>
}

/** Loads the contest that the address names, and keeps it and its queries up to date. */
export function WithContest({ children }: { children: ReactNode }): ReactNode {
  const { id = '' } = useParams({ strict: false })
  const query = useQuery({ queryKey: contestKey(id, 'contest'), queryFn: () => readContest(id) })
  return (
    <QueryState query={query} isPage>
      {(contest) => (
        <Updated key={contest.id} contest={contest}>
          {children}
        </Updated>
      )}
    </QueryState>
  )
}

export function useContest(): Contest {
  const contest = use(ContestContext)
  if (!contest) throw new Error('useContest needs WithContest above it')
  return contest
}
