import { NativeSelect, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressChoice } from '../../kit/address-state.ts'
import { ApiError } from '../../kit/api.ts'
import { INTERVALS, PERIODS, useDay } from './use-report.ts'

const IN_ORDER = ['24h', '7d', '30d', '90d', '12m', 'all', 'custom'] as const

function DayInput({ name, error }: { name: 'from' | 'to'; error?: string }): ReactNode {
  const { t } = useTranslation('links')
  const [day, setDay] = useDay(name)
  return (
    <TextInput
      type="date"
      label={t(`stats.${name}`)}
      min="2000-01-01"
      max="2199-12-31"
      error={error}
      defaultValue={day}
      onChange={(event) => setDay(event.currentTarget.value)}
    />
  )
}

interface RangeFault {
  field: string
  code: 'range_order' | 'range_points'
}

/** The server's objection to the range, if that is what the error is. */
export function rangeFaultOf(error: unknown): RangeFault | undefined {
  const { field = '', code } = (error instanceof ApiError && error.errors[0]) || {}
  return code === 'range_order' || code === 'range_points' ? { field, code } : undefined
}

export function RangePicker({ fault }: { fault: RangeFault | undefined }): ReactNode {
  const { t } = useTranslation('links')
  const [period, setPeriod] = useAddressChoice('period', PERIODS)
  const [interval, chooseInterval] = useAddressChoice('interval', INTERVALS)
  const errorAt = (field: string): string | undefined =>
    fault?.field === field ? t(`fields.${fault.code}`) : undefined
  return (
    <>
      <NativeSelect
        label={t('stats.period')}
        data={IN_ORDER.map((value) => ({ value, label: t(`stats.periods.${value}`) }))}
        value={period}
        onChange={(event) => setPeriod(event.currentTarget.value)}
      />
      {period === 'custom' && <DayInput name="from" error={errorAt('from')} />}
      {period === 'custom' && <DayInput name="to" />}
      <NativeSelect
        label={t('stats.interval')}
        data={INTERVALS.map((value) => ({ value, label: t(`stats.intervals.${value}`) }))}
        value={interval}
        error={errorAt('interval')}
        onChange={(event) => chooseInterval(event.currentTarget.value)}
      />
    </>
  )
}
