import { Box, Group, Text } from '@mantine/core'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Activity } from '../../../src/contracts/judge/ranking.ts'
import { useLanguage } from '../../kit/i18n.ts'
import classes from './ranking.module.css'

type Day = Activity['days'][number]

/** The least number of submissions for each shade. */
const LEVELS = [0, 1, 3, 6, 10]
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  ArrowLeft: -7,
  ArrowRight: 7,
  Home: -Infinity,
  End: Infinity,
}

/** A column for each week. It is one stop for Tab, and the chosen day is also told in words. */
export function Calendar({ days }: Activity): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  const id = useId()
  const [chosen, setChosen] = useState(days.length - 1)
  // The dates are the reader's already, and must not be shifted again.
  const dates = new Intl.DateTimeFormat(language, { timeZone: 'UTC', dateStyle: 'full' })
  const months = new Intl.DateTimeFormat(language, { timeZone: 'UTC', month: 'short' })
  const describe = ({ date, submission_count, accepted_count }: Day): string =>
    t('solver.day', { date: dates.format(new Date(date)), submitted: submission_count, accepted: accepted_count })
  const lead = new Date(days[0]?.date ?? 0).getUTCDay()
  const columnOf = (index: number): number => Math.floor((lead + index) / 7) + 1

  function move(event: KeyboardEvent): void {
    const step = STEPS[event.key]
    if (!step) return
    event.preventDefault()
    const next = Math.max(0, Math.min(days.length - 1, chosen + step))
    setChosen(next)
    document.getElementById(id + next)?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }

  return (
    <>
      <div
        className={classes.scroller}
        role="listbox"
        tabIndex={0}
        aria-label={t('solver.calendar')}
        aria-activedescendant={id + chosen}
        onKeyDown={move}
      >
        <div className={classes.calendar}>
          {days.map((day, index) => [
            day.date.endsWith('-01') && index < days.length - 14 && (
              <span key="month" aria-hidden style={{ gridRow: 1, gridColumn: columnOf(index) }}>
                {months.format(new Date(day.date))}
              </span>
            ),
            <Box
              key={day.date}
              id={id + index}
              role="option"
              aria-label={describe(day)}
              aria-selected={index === chosen}
              className={classes.day}
              onPointerEnter={() => setChosen(index)}
              style={{
                gridRow: ((lead + index) % 7) + 2,
                gridColumn: columnOf(index),
                '--level': LEVELS.findLastIndex((least) => day.submission_count >= least),
              }}
            />,
          ])}
        </div>
      </div>
      <Group justify="space-between" gap="2px 16px" mt="xs">
        <Text size="sm">{days[chosen] && describe(days[chosen])}</Text>
        <Group gap={4} fz="xs" c="dimmed" aria-hidden>
          {t('solver.less')}
          {LEVELS.map((least, level) => (
            <Box key={least} w={12} className={classes.day} style={{ '--level': level }} />
          ))}
          {t('solver.more')}
        </Group>
      </Group>
      <Text size="sm" c="dimmed">
        {t('solver.year', {
          submitted: days.reduce((sum, day) => sum + day.submission_count, 0),
          days: days.filter((day) => day.submission_count > 0).length,
        })}
      </Text>
    </>
  )
}
