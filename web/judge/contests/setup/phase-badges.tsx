import { Badge } from '@mantine/core'
import { IconEyeOff, IconSnowflake } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../../src/contracts/judge/contests/contests.ts'

const PHASE_COLORS = { upcoming: 'blue', running: 'green', ended: 'gray' }

export function PhaseBadges({ contest }: { contest: ContestSummary }): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <>
      <Badge variant="light" color={PHASE_COLORS[contest.phase]}>
        {contest.finalized_at ? t('setup.final') : t(`setup.phases.${contest.phase}`)}
      </Badge>
      {contest.is_frozen && (
        <Badge variant="light" color="blue" leftSection={<IconSnowflake size={12} aria-hidden />}>
          {t('setup.frozen')}
        </Badge>
      )}
      {!contest.is_published && (
        <Badge variant="light" color="gray" leftSection={<IconEyeOff size={12} aria-hidden />}>
          {t('setup.draft')}
        </Badge>
      )}
    </>
  )
}
