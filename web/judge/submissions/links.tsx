import { type AnchorProps, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { ProblemName } from '../../../src/contracts/judge/problems.ts'
import type { SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { titleIn } from '../problems/title.ts'

interface SubmissionLinkProps extends AnchorProps {
  submission: Pick<SubmissionSummary, 'id' | 'contest' | 'assignment'>
  children: ReactNode
}

/** It is shown within its contest or assignment, which a contest account or someone in an exam cannot leave. */
export function SubmissionLink({ submission: { id, contest, assignment }, ...looks }: SubmissionLinkProps): ReactNode {
  if (assignment) {
    const params = { id: assignment.id, submissionId: id }
    return <TextLink to="/assignments/$id/submissions/$submissionId" params={params} {...looks} />
  }
  return contest ? (
    <TextLink to="/contests/$id/runs/$runId" params={{ id: contest.id, runId: id }} {...looks} />
  ) : (
    <TextLink to="/submissions/$id" params={{ id }} {...looks} />
  )
}

interface ProblemLinkProps {
  problem: ProblemName | null
  contest?: SubmissionSummary['contest']
  assignment?: SubmissionSummary['assignment']
}

export function ProblemLink({ problem, contest, assignment }: ProblemLinkProps): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  // An event names its problem in one language, and may give it a title of its own.
  const translated = (title: string): string => (title === problem?.title ? titleIn(problem, language) : title)
  if (assignment) {
    const { id, title, label, problem_title } = assignment
    return (
      <TextLink to="/assignments/$id/problems/$label" params={{ id, label }} size="sm" fw={600}>
        {title} · {problem_title ? `${label}. ${translated(problem_title)}` : label}
      </TextLink>
    )
  }
  if (contest) {
    const { id, title, label, problem_title } = contest
    return (
      <TextLink to="/contests/$id/problems/$label" params={{ id, label }} size="sm" fw={600}>
        {title} · {label}. {translated(problem_title)}
      </TextLink>
    )
  }
  if (!problem) {
    return (
      <Text span size="sm" c="dimmed">
        {t('submissions.hiddenProblem')}
      </Text>
    )
  }
  return (
    <TextLink to="/problems/$id" params={{ id: problem.slug }} size="sm" fw={600}>
      {titleIn(problem, language)}
    </TextLink>
  )
}

export function PersonLink({ person }: { person: Person | null }): ReactNode {
  if (!person) return null
  return (
    <TextLink to="/people/$username" params={{ username: person.username }} size="sm">
      {person.display_name !== person.username && (
        <>
          <bdi>{person.display_name}</bdi>{' '}
        </>
      )}
      @{person.username}
    </TextLink>
  )
}
