import { Group, Text, VisuallyHidden } from '@mantine/core'
import { IconCircleCheckFilled, IconCircleDashed } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { TextLink } from '../../kit/links.tsx'
import type { SetupProps } from './use-setup.ts'
import { useVerification } from './verification.tsx'

/** What a hidden problem still lacks, each step leading to its tab. */
export function NextSteps({ setup }: SetupProps): ReactNode {
  const { t } = useTranslation('judge')
  const { data } = useVerification(setup)
  const outcomes = data?.status === 'done' && !data.is_outdated ? data.solutions.map(({ outcome }) => outcome) : []
  const steps = [
    ['statements', setup.statements.length > 0],
    ['tests', setup.tests.length > 0],
    ['solutions', outcomes.includes('match') && !outcomes.includes('mismatch')],
  ] as const
  return (
    <Group gap="4px 20px">
      <Text size="sm" c="dimmed">
        {t('setting.steps.title')}
      </Text>
      {steps.map(([tab, isDone]) => (
        <TextLink key={tab} to="/problems/$id/edit" params={{ id: setup.id }} search={{ tab }} replace size="sm" py={2}>
          <Group component="span" gap={6} wrap="nowrap">
            {isDone ? (
              <IconCircleCheckFilled size={18} color="var(--mantine-color-teal-text)" aria-hidden />
            ) : (
              <IconCircleDashed size={18} aria-hidden />
            )}
            {t(`setting.steps.${tab}`)}
            {isDone && <VisuallyHidden>{t('setting.steps.done')}</VisuallyHidden>}
          </Group>
        </TextLink>
      ))}
    </Group>
  )
}
