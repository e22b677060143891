import { Text } from '@mantine/core'
import { IconFileOff, IconLock } from '@tabler/icons-react'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblem, ContestProblemDetail } from '../../../../src/contracts/judge/contests/competing.ts'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import type { Problem } from '../../../../src/contracts/judge/problems.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { useTitle } from '../../../kit/page.tsx'
import { EmptyState, NotFoundPage, QueryState } from '../../../kit/states.tsx'
import { submissionKey } from '../../submissions/use-submission.ts'
import type { Venue } from '../../workspace/venue.ts'
import { Workspace } from '../../workspace/workspace.tsx'
import { DeskAlerts } from '../desk/desk-alerts.tsx'
import { contestKey, isStaff, useContest, WithContest } from '../use-contest.tsx'
import classes from './competing.module.css'
import { ContestBar } from './contest-bar.tsx'
import { NotStarted } from './not-started.tsx'
import { standingIn } from './own-result.tsx'
import { useContestProblems, useOwnRuns } from './queries.ts'
import { RunList } from './run-list.tsx'
import { whyUnreadable } from './unreadable.ts'

type Closure = 'ended' | 'runner' | 'disqualified'

function closureOf(contest: Contest): Closure | undefined {
  if (isStaff(contest, 'judge')) return contest.finalized_at ? 'ended' : undefined
  if (contest.phase === 'ended') return 'ended'
  if (contest.my_role) return 'runner'
  return contest.my_entrant?.is_disqualified ? 'disqualified' : undefined
}

function Closed({ why, placed }: { why: Closure; placed: ContestProblem }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <>
      <Text role="status" size="sm" fw={600} flex="1 1 12rem">
        {t(`competing.closed.${why}`)}
      </Text>
      {placed.is_open_for_practice && placed.problem_id && (
        <ButtonLink to="/problems/$id" params={{ id: placed.problem_id }}>
          {t('competing.practise')}
        </ButtonLink>
      )}
    </>
  )
}

function Solving({ placed, problem }: { placed: ContestProblem; problem: Problem }): ReactNode {
  const contest = useContest()
  const queries = useQueryClient()
  const { id, languages } = contest
  const { label } = placed
  const last = useOwnRuns(label).items.find((run) => run.has_source)
  // The jury can change a verdict that the result pane has stopped following.
  const outcome = last && `${last.verdict} ${last.points}`
  useEffect(() => {
    if (last?.id && outcome) void queries.invalidateQueries({ queryKey: submissionKey(last.id) })
  }, [last?.id, outcome, queries])

  const why = closureOf(contest)
  const standing = standingIn(placed)
  // A first submission to a public contest also enters its author.
  const onSubmitted = (): void =>
    void queries.invalidateQueries({
      queryKey: contestKey(id, contest.my_entrant || contest.my_role ? 'runs' : 'contest'),
    })
  const venue: Venue = {
    event: { kind: 'contest', id, label, languages, closed: why && <Closed why={why} placed={placed} />, onSubmitted },
    lastSubmissionId: last?.id,
    listSubmissions: (action) => <RunList label={label} hasProblem={false} action={action} />,
  }
  const my_status = standing ? (standing === 'solved' ? 'solved' : 'attempted') : null
  return <Workspace problem={{ ...problem, my_status }} venue={venue} />
}

function Readable({ placed }: { placed: ContestProblem }): ReactNode {
  const { id } = useContest()
  const query = useQuery({
    queryKey: [...contestKey(id, 'contest'), 'statement', placed.id],
    queryFn: () => api.get<ContestProblemDetail>(apiPath`/contests/${id}/problems/${placed.label}`),
  })
  return (
    <QueryState query={query} isPage>
      {({ problem }) => problem && <Solving placed={placed} problem={problem} />}
    </QueryState>
  )
}

function Chosen({ placed }: { placed: ContestProblem }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const { id, title, is_imported } = contest
  const name = `${placed.label}. ${placed.title}`
  useTitle(`${name} · ${title}`)
  if (placed.problem_id) return <Readable placed={placed} />
  return (
    <EmptyState
      isPage
      icon={is_imported ? IconFileOff : IconLock}
      title={name}
      description={t(`competing.problems.notes.${whyUnreadable(contest)}`)}
      action={
        <ButtonLink to="/contests/$id" params={{ id }} variant="light">
          {t('setup.tabs.overview')}
        </ButtonLink>
      }
    />
  )
}

function Frame(): ReactNode {
  const contest = useContest()
  const label = useParams({ from: '/contests/$id/problems/$label' }).label.toLowerCase()
  const query = useContestProblems()

  function show(problems: ContestProblem[]): ReactNode {
    const placed = problems.find((problem) => problem.label.toLowerCase() === label)
    if (placed) return <Chosen key={placed.id} placed={placed} />
    return problems.length === 0 && !isStaff(contest, 'judge') ? <NotStarted isPage /> : <NotFoundPage />
  }
  return (
    <div className={classes.frame}>
      <ContestBar problems={query.data ?? []} />
      <DeskAlerts />
      <QueryState query={query}>{show}</QueryState>
    </div>
  )
}

export function ContestWorkspacePage(): ReactNode {
  return (
    <WithContest>
      <Frame />
    </WithContest>
  )
}
