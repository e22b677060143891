import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { ProblemName } from '../../../src/contracts/judge/problems.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { titleIn } from '../problems/title.ts'

export function ProblemLink({ problem }: { problem: ProblemName | null }): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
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
