import { useQuery } from '@tanstack/react-query'
import { lazy, type ReactNode, useEffect } from 'react'
import type { Page } from '../../../src/contracts/common.ts'
import type { ContestSummary } from '../../../src/contracts/judge/contests/contests.ts'
import type { AssignmentSummary } from '../../../src/contracts/judge/courses/assignments.ts'
import { api } from '../../kit/api.ts'
import { useSession } from '../../kit/session.ts'
import { ErrorState } from '../../kit/states.tsx'
import { CONTESTS_KEY } from '../contests/contest-key.ts'
import { COURSES_KEY } from '../courses/course-key.ts'
import { withTexts } from '../texts.ts'

const SHOWN_CONTESTS = 3
const SHOWN_ASSIGNMENTS = 5
/** A contest starts and a deadline passes with no event. */
const REREAD_MS = 60_000

const loadCards = (): Promise<typeof import('./now-cards.tsx')> => withTexts(import('./now-cards.tsx'))
const NowCards = lazy(async () => ({ default: (await loadCards()).NowCards }))

/** Those that run, the reader's own first, then those that start soonest. */
async function readNextContests(): Promise<ContestSummary[]> {
  const read = async (phase: string): Promise<ContestSummary[]> =>
    (await api.get<Page<ContestSummary>>('/contests', { query: { phase } })).items.filter((each) => each.is_published)
  const [running, upcoming] = await Promise.all([read('running'), read('upcoming')])
  const isOwn = ({ my_entrant, my_role }: ContestSummary): number => Number(my_entrant !== null || my_role !== null)
  return [...running.toSorted((a, b) => isOwn(b) - isOwn(a)), ...upcoming].slice(0, SHOWN_CONTESTS)
}

/** A guest's first page has it, so with nothing to show it takes no room and loads no texts. */
export function Now(): ReactNode {
  const { user } = useSession()
  const isGuest = user === null
  // Fetched beside the data: the cards are on top, and would push the page down if they came last.
  useEffect(() => {
    if (!isGuest) loadCards().catch(() => {})
  }, [isGuest])
  const contests = useQuery({
    queryKey: [...CONTESTS_KEY, 'next'],
    queryFn: readNextContests,
    refetchInterval: REREAD_MS,
  })
  const due = useQuery({
    queryKey: [...COURSES_KEY, 'due'],
    queryFn: () => api.get<Page<AssignmentSummary>>('/assignments', { query: { limit: SHOWN_ASSIGNMENTS } }),
    enabled: !isGuest,
    refetchInterval: REREAD_MS,
  })
  // Silence would say that nothing is due.
  if (due.error && !due.data) return <ErrorState error={due.error} onRetry={due.refetch} />
  const shown = { due: due.data?.items ?? [], contests: contests.data ?? [] }
  return shown.due.length + shown.contests.length > 0 && <NowCards {...shown} />
}
