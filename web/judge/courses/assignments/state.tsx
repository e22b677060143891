import { Badge, Box, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentSummary } from '../../../../src/contracts/judge/courses/assignments.ts'
import { useServerNow } from '../../contests/server-clock.ts'
import { MINUTE_MS, splitCountdown } from '../../contests/setup/durations.ts'
import classes from '../../contests/setup/setup.module.css'
import { nextTurnOf } from './next-turn.ts'

const COLORS = { upcoming: 'blue', open: 'green', late: 'orange', closed: 'gray' }
const HURRY_MS = 60 * MINUTE_MS

export function StateBadges({ assignment }: { assignment: AssignmentSummary }): ReactNode {
  const { t } = useTranslation('courses')
  const { is_published, is_exam, phase, my_terms, are_results_held } = assignment
  return (
    <>
      {is_exam && <Badge color="grape">{t('assignments.exam')}</Badge>}
      {is_published ? (
        <Badge color={COLORS[phase]}>{t(`assignments.phases.${phase}`)}</Badge>
      ) : (
        <Badge color="yellow">{t('assignments.draft')}</Badge>
      )}
      {my_terms.is_extended && <Badge color="blue">{t('assignments.extended')}</Badge>}
      {are_results_held && phase !== 'upcoming' && <Badge color="gray">{t('assignments.held')}</Badge>}
    </>
  )
}

/** The time until the reader's opening, deadline or last moment, by the server's clock. An exam has its own. */
export function Countdown({ assignment, isCompact }: { assignment: AssignmentSummary; isCompact?: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const nowMs = useServerNow()
  const { phase, is_exam, is_published } = assignment
  const turn = nextTurnOf(assignment)
  if (!turn || phase === 'closed' || is_exam || !is_published) return null
  const leftMs = Date.parse(turn) - nowMs
  const { days, clock } = splitCountdown(leftMs)
  return (
    <Box role="timer" className={classes.clock} mod={{ compact: isCompact }}>
      <Text span size="xs" c="dimmed">
        {t(`assignments.clock.${phase}`)}
      </Text>{' '}
      <Text span className={classes.digits} c={phase !== 'upcoming' && leftMs <= HURRY_MS ? 'red' : undefined}>
        {days > 0 ? t('assignments.clock.days', { count: days, clock }) : clock}
      </Text>
    </Box>
  )
}
