import { Text } from '@mantine/core'
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Allowance as Room } from '../../../src/contracts/links/limits.ts'
import { api } from '../../kit/api.ts'
import { formatTime } from '../../kit/time.tsx'

export function useAllowance(): UseQueryResult<Room> {
  return useQuery({ queryKey: ['links', 'limits'], queryFn: () => api.get<Room>('/link-limits') })
}

/** The reader's plan and what is left of it. Whoever has no limit sees nothing. */
export function Allowance(): ReactNode {
  const { t, i18n } = useTranslation('links')
  const { data } = useAllowance()
  if (!data || data.per_hour === null) return null
  const { plan, per_hour: limit, remaining, resets_at } = data
  return (
    <Text size="xs" c="dimmed">
      {t('plans.left', { plan: t(`plans.holders.${plan ?? 'guest'}`), remaining, limit })}
      {remaining === 0 && resets_at && ` ${t('plans.renews', { time: formatTime(resets_at, i18n.language) })}`}
    </Text>
  )
}
