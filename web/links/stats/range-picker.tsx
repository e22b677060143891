import { NativeSelect, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useAddressChoice, useAddressState } from '../../kit/address-state.ts'
import { PERIODS } from './use-report.ts'

const IN_ORDER = ['24h', '7d', '30d', '90d', '12m', 'all', 'custom'] as const

function DayInput({ name, error }: { name: 'from' | 'to'; error?: string }): ReactNode {
  const { t } = useTranslation('links')
  const [day, setDay] = useAddressState(name)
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

export function RangePicker({ error }: { error: string | undefined }): ReactNode {
  const { t } = useTranslation('links')
  const [period, setPeriod] = useAddressChoice('period', PERIODS)
  return (
    <>
      <NativeSelect
        label={t('stats.period')}
        data={IN_ORDER.map((value) => ({ value, label: t(`stats.periods.${value}`) }))}
        value={period}
        onChange={(event) => setPeriod(event.currentTarget.value)}
      />
      {period === 'custom' && <DayInput name="from" error={error} />}
      {period === 'custom' && <DayInput name="to" />}
    </>
  )
}
