import { Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../../src/contracts/judge/contests/contests.ts'
import { useServerNow } from '../server-clock.ts'
import { MINUTE_MS, splitCountdown } from './durations.ts'
import classes from './setup.module.css'

const HURRY_MS = 5 * MINUTE_MS

type Times = Pick<ContestSummary, 'phase' | 'starts_at' | 'ends_at'>

/** The time until the start or the end, by the server's clock. Nothing once the contest is over. */
export function ContestClock({ contest, isCompact }: { contest: Times; isCompact?: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const nowMs = useServerNow()
  const { phase } = contest
  if (phase === 'ended') return null
  const leftMs = Date.parse(phase === 'upcoming' ? contest.starts_at : contest.ends_at) - nowMs
  const { days, clock } = splitCountdown(leftMs)
  return (
    <Box role="timer" className={classes.clock} mod={{ compact: isCompact }}>
      <Text span size="xs" c="dimmed">
        {t(`setup.clock.${phase}`)}
      </Text>{' '}
      <Text span className={classes.digits} c={phase === 'running' && leftMs <= HURRY_MS ? 'red' : undefined}>
        {days > 0 ? t('setup.clock.days', { count: days, clock }) : clock}
      </Text>
    </Box>
  )
}
