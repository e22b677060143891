import { Badge, Group, Text, VisuallyHidden } from '@mantine/core'
import { IconChevronLeft } from '@tabler/icons-react'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import { Link, useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Assignment } from '../../../../src/contracts/judge/courses/assignments.ts'
import type { AssignmentProblem, AssignmentProblemDetail } from '../../../../src/contracts/judge/courses/working.ts'
import type { Problem } from '../../../../src/contracts/judge/problems.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { useTitle } from '../../../kit/page.tsx'
import { useUser } from '../../../kit/session.ts'
import { NotFoundPage, QueryState } from '../../../kit/states.tsx'
import classes from '../../contests/competing/competing.module.css'
import { ProblemLabel } from '../../contests/competing/problem-label.tsx'
import type { Venue } from '../../workspace/venue.ts'
import { Workspace } from '../../workspace/workspace.tsx'
import { Countdown } from '../assignments/state.tsx'
import { assignmentKey, useAssignment, WithAssignment } from '../assignments/use-assignment.tsx'
import { ExamGate } from '../exams/exam-gate.tsx'
import { withOwnTitle } from '../own-title.ts'
import { isStaff } from '../use-course.tsx'
import { NotOpen } from './not-open.tsx'
import { StatusIcon } from './own-status.tsx'
import { useAssignmentProblems, useWork } from './queries.ts'
import { WorkList } from './work-list.tsx'

function Bar({ problems }: { problems: AssignmentProblem[] }): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const { id, phase, late_penalty_percent: percent, late_penalty_per } = assignment
  return (
    <div className={classes.bar}>
      <TextLink to="/assignments/$id" params={{ id }} activeOptions={{ exact: true }} className={classes.back}>
        <IconChevronLeft size={16} aria-hidden />
        <span>{assignment.title}</span>
      </TextLink>
      <nav aria-label={t('working.problems')} className={classes.switcher}>
        {problems.map(({ label, title, my_status }) => (
          <Link key={label} to="/assignments/$id/problems/$label" params={{ id, label }} title={title ?? undefined}>
            <ProblemLabel problem={{ label, color: null }} />
            <VisuallyHidden>
              {title} {my_status && t(`working.statuses.${my_status}`)}
            </VisuallyHidden>
            {my_status && <StatusIcon status={my_status} />}
          </Link>
        ))}
      </nav>
      <Group gap="2px 16px">
        {isStaff(assignment) && <Badge color="gray">{t('working.trial')}</Badge>}
        {!isStaff(assignment) && phase === 'late' && (
          <Badge color="orange">
            {t('working.late')}: {t(`assignments.penalties.${percent ? late_penalty_per : 'none'}`, { percent })}
          </Badge>
        )}
        {assignment.is_exam ? (
          <ExamGate assignmentId={id} isCompact />
        ) : (
          <Countdown assignment={assignment} isCompact />
        )}
      </Group>
    </div>
  )
}

function closureOf(assignment: Assignment, isSitting: boolean): 'archived' | 'closed' | 'notSitting' | undefined {
  if (assignment.course.is_archived) return 'archived'
  if (isStaff(assignment)) return undefined
  if (assignment.phase === 'closed') return 'closed'
  return assignment.is_exam && !isSitting ? 'notSitting' : undefined
}

function Solving({ placed, problem }: { placed: AssignmentProblem; problem: Problem }): ReactNode {
  const { t } = useTranslation('courses')
  const assignment = useAssignment()
  const { id, allowed_languages: languages } = assignment
  const { label } = placed
  const user = useUser()
  const queries = useQueryClient()
  const filter = { label, username: isStaff(assignment) ? user.username : undefined }
  const [last] = useWork(filter).items
  const why = closureOf(assignment, Boolean(user.confinement))
  const closed = why && (
    <Text role="status" size="sm" fw={600} flex="1 1 12rem">
      {t(`working.closed.${why}`)}
    </Text>
  )
  const onSubmitted = (): void => void queries.invalidateQueries({ queryKey: assignmentKey(id, 'work') })
  const venue: Venue = {
    event: { kind: 'assignment', id, label, languages, closed, onSubmitted },
    lastSubmissionId: last?.id,
    listSubmissions: (action) => <WorkList filter={filter} action={action} />,
  }
  const my_status = placed.my_status === 'submitted' ? null : placed.my_status
  return <Workspace problem={{ ...problem, my_status }} venue={venue} />
}

function Chosen({ placed }: { placed: AssignmentProblem }): ReactNode {
  const { id, title } = useAssignment()
  useTitle(`${placed.label}. ${withOwnTitle(placed, useLanguage()).title ?? ''} · ${title}`)
  const query = useQuery({
    queryKey: [...assignmentKey(id, 'assignments'), 'statement', placed.id],
    queryFn: () => api.get<AssignmentProblemDetail>(apiPath`/assignments/${id}/problems/${placed.label}`),
  })
  return (
    <QueryState query={query} isPage>
      {({ problem }) => <Solving placed={placed} problem={problem} />}
    </QueryState>
  )
}

function Frame(): ReactNode {
  const { t } = useTranslation('courses')
  const { id } = useAssignment()
  const label = useParams({ from: '/assignments/$id/problems/$label' }).label.toLowerCase()
  const query = useAssignmentProblems()

  function show(problems: AssignmentProblem[]): ReactNode {
    const placed = problems.find((problem) => problem.label.toLowerCase() === label)
    if (placed) return <Chosen key={placed.id} placed={placed} />
    const back = (
      <ButtonLink to="/assignments/$id" params={{ id }} variant="light">
        {t('assignments.tabs.overview')}
      </ButtonLink>
    )
    return problems.length === 0 ? <NotOpen isPage action={back} /> : <NotFoundPage />
  }
  return (
    <div className={classes.frame}>
      <Bar problems={query.data ?? []} />
      <QueryState query={query}>{show}</QueryState>
    </div>
  )
}

export function AssignmentWorkspacePage(): ReactNode {
  return (
    <WithAssignment>
      <Frame />
    </WithAssignment>
  )
}
