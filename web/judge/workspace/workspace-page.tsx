import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import { api, apiPath } from '../../kit/api.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { useTitle } from '../../kit/page.tsx'
import { useSession } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { titleIn } from '../problems/title.ts'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { SubmissionList, useSubmissionList } from '../submissions/submission-list.tsx'
import type { Venue } from './venue.ts'
import { Workspace } from './workspace.tsx'

function Practice({ problem }: { problem: Problem }): ReactNode {
  const earlier = useSubmissionList({ problem_id: problem.id, author: 'me' }, useSession().user !== null)
  useTitle(titleIn(problem, useLanguage()))
  const venue: Venue = {
    lastSubmissionId: earlier.items[0]?.id,
    listSubmissions: (action) => (
      <SubmissionList problemId={problem.id} canSeeAnyone={problem.can_manage} action={action} />
    ),
  }
  return <Workspace problem={problem} venue={venue} />
}

export function WorkspacePage(): ReactNode {
  const { id } = useParams({ from: '/problems/$id' })
  const query = useQuery({
    queryKey: [...PROBLEMS_KEY, 'one', id],
    queryFn: () => api.get<Problem>(apiPath`/problems/${id}`),
  })
  return (
    <QueryState query={query} isPage>
      {(problem) => <Practice key={problem.id} problem={problem} />}
    </QueryState>
  )
}
