import { Input, NumberInput, SimpleGrid, Text, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Contest } from '../../../../src/contracts/judge/contests/contests.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { formatTime } from '../../../kit/time.tsx'
import { type Schedule, toTimes } from './schedule.ts'

export const WHOLE_NUMBER = { allowDecimal: false, allowNegative: false, hideControls: true } as const

interface ScheduleFieldsProps {
  value: Schedule
  set(change: Partial<Schedule>): void
  /** By the names of the API's fields. */
  errors: Record<string, ReactNode>
  saved?: Contest
  hasRuns?: boolean
}

export function ScheduleFields({ value, set, errors, saved, hasRuns }: ScheduleFieldsProps): ReactNode {
  const { t } = useTranslation('contests')
  const language = useLanguage()
  const times = toTimes(value, saved)
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone
  const show = (time: string): string => formatTime(time, language)
  return (
    <>
      <TextInput
        type="datetime-local"
        min="2000-01-01T00:00"
        max="2199-12-31T23:59"
        maw={320}
        data-path="starts_at"
        label={t('setup.times.start')}
        description={hasRuns ? t('fields.fixed_by_runs') : t('setup.times.zone', { zone })}
        readOnly={hasRuns}
        variant={hasRuns ? 'filled' : 'default'}
        value={value.start}
        error={errors.starts_at}
        onChange={(event) => set({ start: event.currentTarget.value })}
      />
      <div>
        <SimpleGrid cols={2} maw={320}>
          <NumberInput
            {...WHOLE_NUMBER}
            maxLength={3}
            data-path="ends_at"
            label={t('setup.times.hours')}
            value={value.hours}
            error={Boolean(errors.ends_at)}
            onChange={(hours) => set({ hours })}
          />
          <NumberInput
            {...WHOLE_NUMBER}
            maxLength={4}
            label={t('setup.times.minutes')}
            value={value.minutes}
            error={Boolean(errors.ends_at)}
            onChange={(minutes) => set({ minutes })}
          />
        </SimpleGrid>
        {errors.ends_at && (
          <Input.Error role="alert" mt={5}>
            {errors.ends_at}
          </Input.Error>
        )}
      </div>
      <NumberInput
        {...WHOLE_NUMBER}
        maxLength={5}
        styles={{ wrapper: { maxWidth: 152 } }}
        data-path="freezes_at"
        label={t('setup.times.freeze')}
        description={hasRuns && saved?.is_frozen ? t('fields.freeze_begun') : t('setup.times.freezeHint')}
        readOnly={hasRuns && saved?.is_frozen}
        variant={hasRuns && saved?.is_frozen ? 'filled' : 'default'}
        value={value.freeze}
        error={errors.freezes_at}
        onChange={(freeze) => set({ freeze })}
      />
      {times && (
        <Text size="sm" fw={500}>
          {times.freezes_at
            ? t('setup.times.freezesAndEnds', { freeze: show(times.freezes_at), end: show(times.ends_at) })
            : t('setup.times.ends', { end: show(times.ends_at) })}
        </Text>
      )}
    </>
  )
}
