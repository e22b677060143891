import { Badge, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryRun } from '../../../../src/contracts/judge/contests/jury.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { formatTime } from '../../../kit/time.tsx'
import { splitCountdown } from '../setup/durations.ts'

/** The time since the start, cut to the second as the scoreboard cuts it to the minute. */
export function RunTime({ run }: { run: JuryRun }): ReactNode {
  const { t } = useTranslation('contests')
  const language = useLanguage()
  const { days, clock } = splitCountdown(Math.floor(Math.abs(run.contest_time_ms) / 1000) * 1000)
  return (
    <time dateTime={run.submitted_at} title={formatTime(run.submitted_at, language, 'full')}>
      {run.contest_time_ms < 0 && '−'}
      {days > 0 ? t('jury.run.daysIn', { days, clock }) : clock}
    </time>
  )
}

export function RunMarks({ run }: { run: JuryRun }): ReactNode {
  const { t } = useTranslation('contests')
  const marks = [
    [run.is_ignored, 'gray', t('jury.states.ignored')],
    [run.is_overridden, 'orange', t('jury.states.overridden')],
    [run.is_frozen, 'brand', t('jury.states.frozen')],
    [run.entrant.is_disqualified, 'red', t('jury.run.disqualified')],
  ] as const
  return marks.map(
    ([isSet, color, text]) =>
      isSet && (
        <Badge key={text} component="span" size="sm" color={color}>
          {text}
        </Badge>
      ),
  )
}

/** Nothing under ICPC rules, where a run has no points. */
export function PointsChange({ before, after }: { before: number | null; after: number | null }): ReactNode {
  const { t } = useTranslation('judge')
  if (after === null) return null
  return (
    <Text span size="sm">
      {t('result.points', { score: before === null || before === after ? after : `${before} → ${after}` })}
    </Text>
  )
}
