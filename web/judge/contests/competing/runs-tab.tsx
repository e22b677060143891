import { Card, Group, NativeSelect, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressState } from '../../../kit/address-state.ts'
import { ButtonLink } from '../../../kit/links.tsx'
import { useContest } from '../use-contest.tsx'
import { useContestProblems } from './queries.ts'
import { RunList } from './run-list.tsx'

export function RunsTab(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, is_frozen, my_role } = useContest()
  const [label, setLabel] = useAddressState('problem')
  const problems = useContestProblems().data ?? []
  const choices = problems.map((problem) => ({ value: problem.label, label: `${problem.label}. ${problem.title}` }))
  const toProblems = (
    <ButtonLink to="/contests/$id/problems" params={{ id }} variant="light">
      {t('competing.toProblems')}
    </ButtonLink>
  )
  return (
    <Card>
      <Group justify="space-between" gap="xs" mb="xs">
        <NativeSelect
          size="xs"
          maw="100%"
          aria-label={t('competing.problem')}
          data={[{ value: '', label: t('competing.runs.everyProblem') }, ...choices]}
          value={label}
          onChange={(event) => setLabel(event.currentTarget.value)}
        />
        {(my_role || is_frozen) && (
          <Text size="sm" c="dimmed">
            {t(my_role ? 'competing.trial' : 'competing.runs.frozen')}
          </Text>
        )}
      </Group>
      <RunList label={label || undefined} hasProblem emptyAction={toProblems} />
    </Card>
  )
}
