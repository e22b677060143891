import { Badge } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AssignmentSummary } from '../../../../src/contracts/judge/courses/assignments.ts'
import { Countdown as Clock } from '../../countdown.tsx'
import { nextTurnOf } from './next-turn.ts'

const COLORS = { upcoming: 'blue', open: 'green', late: 'orange', closed: 'gray' }

/** An archived course takes no work, whatever its deadlines say. */
function phaseOf({ course, phase }: AssignmentSummary): AssignmentSummary['phase'] {
  return course.is_archived ? 'closed' : phase
}

export function StateBadges({ assignment }: { assignment: AssignmentSummary }): ReactNode {
  const { t } = useTranslation('courses')
  const { is_published, is_exam, my_terms, are_results_held } = assignment
  const phase = phaseOf(assignment)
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
export function Countdown({
  assignment,
  isCompact,
}: {
  assignment: AssignmentSummary
  isCompact?: boolean
}): ReactNode {
  const { t } = useTranslation('courses')
  const { is_exam, is_published } = assignment
  const phase = phaseOf(assignment)
  const until = nextTurnOf(assignment)
  if (!until || phase === 'closed' || is_exam || !is_published) return null
  return (
    <Clock
      {...{ until, isCompact }}
      label={t(`assignments.clock.${phase}`)}
      isDeadline={phase !== 'upcoming'}
      withDays={(count, clock) => t('assignments.clock.days', { count, clock })}
    />
  )
}
