import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ExamSetup } from '../../../../src/contracts/judge/courses/exams.ts'
import { useServerNow } from '../../contests/server-clock.ts'
import { Countdown } from '../../countdown.tsx'

/** For the staff: the time left of the running sitting that ends first, or else the time until the next one. */
export function RoomClock({ setup: { usual_sitting, classes } }: { setup: ExamSetup }): ReactNode {
  const { t } = useTranslation('courses')
  const nowMs = useServerNow()
  const own = classes.flatMap(({ name, sitting }) => (sitting ? { ...sitting, name } : []))
  const isUsualKept = classes.length === 0 || own.length < classes.length
  const [turn] = [...(isUsualKept ? [{ ...usual_sitting, name: '' }] : []), ...own]
    .filter(({ ends_at }) => Date.parse(ends_at) > nowMs)
    .map(({ name, opens_at, ends_at }) => {
      const isRunning = Date.parse(opens_at) <= nowMs
      return { name, isRunning, until: isRunning ? ends_at : opens_at }
    })
    .sort((a, b) => Number(b.isRunning) - Number(a.isRunning) || Date.parse(a.until) - Date.parse(b.until))
  if (!turn) return null
  return (
    <Countdown
      label={[turn.name, t(turn.isRunning ? 'exams.clock.left' : 'exams.clock.opens')].filter(Boolean).join(' · ')}
      until={turn.until}
      isDeadline={turn.isRunning}
      withDays={(count, clock) => t('exams.clock.days', { count, clock })}
    />
  )
}
