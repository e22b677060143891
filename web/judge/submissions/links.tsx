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
  submission: Pick<SubmissionSummary, 'id' | 'contest'>
  children: ReactNode
}

/** A contest's submission is shown within its contest, which a contest account cannot leave. */
export function SubmissionLink({ submission: { id, contest }, ...looks }: SubmissionLinkProps): ReactNode {
  return contest ? (
    <TextLink to="/contests/$id/runs/$runId" params={{ id: contest.id, runId: id }} {...looks} />
  ) : (
    <TextLink to="/submissions/$id" params={{ id }} {...looks} />
  )
}

interface ProblemLinkProps {
  problem: ProblemName | null
  contest?: SubmissionSummary['contest']
}

export function ProblemLink({ problem, contest }: ProblemLinkProps): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  if (contest) {
    const { id, title, label, problem_title } = contest
    return (
      <TextLink to="/contests/$id/problems/$label" params={{ id, label }} size="sm" fw={600}>
        {title} · {label}. {problem_title}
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
    <TextLink to="/solvers/$username" params={{ username: person.username }} size="sm">
      @{person.username}
    </TextLink>
  )
}
