import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../../src/contracts/judge/contests/contests.ts'
import { Countdown } from '../../countdown.tsx'

type Times = Pick<ContestSummary, 'phase' | 'starts_at' | 'ends_at'>

/** The time until the start or the end. Nothing once the contest is over. */
export function ContestClock({ contest, isCompact }: { contest: Times; isCompact?: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const { phase } = contest
  if (phase === 'ended') return null
  return (
    <Countdown
      label={t(`setup.clock.${phase}`)}
      until={phase === 'upcoming' ? contest.starts_at : contest.ends_at}
      isDeadline={phase === 'running'}
      isCompact={isCompact}
      withDays={(count, clock) => t('setup.clock.days', { count, clock })}
    />
  )
}
