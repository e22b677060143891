import { Badge } from '@mantine/core'
import { IconAlertTriangle, IconCircleCheck, IconCircleMinus, IconCircleX } from '@tabler/icons-react'
import { type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Health, HealthFinding, HealthStatus } from '../../src/contracts/health.ts'
import { api } from '../kit/api.ts'
import { findText, useLanguage } from '../kit/i18n.ts'
import classes from './admin.module.css'
import { formatDuration } from './duration.ts'

const REFRESH_MS = 15_000

const LOOKS = {
  unused: { color: 'gray', icon: IconCircleMinus },
  ok: { color: 'green', icon: IconCircleCheck },
  warning: { color: 'orange', icon: IconAlertTriangle },
  failed: { color: 'red', icon: IconCircleX },
}

export function useHealth(): UseQueryResult<Health> {
  return useQuery({
    queryKey: ['admin-health'],
    queryFn: ({ signal }) => api.get<Health>('/admin/health', { signal }),
    refetchInterval: REFRESH_MS,
  })
}

export function needsAttention({ status }: { status: HealthStatus }): boolean {
  return status === 'warning' || status === 'failed'
}

export function StatusBadge({ status }: { status: HealthStatus }): ReactNode {
  const { t } = useTranslation('admin')
  return (
    <Badge color={LOOKS[status].color} flex="none">
      {t(`health.statuses.${status}`)}
    </Badge>
  )
}

function formatValue(name: string, value: string | number, language: string): string {
  if (typeof value === 'string') return value
  if (name.endsWith('_ms')) return value < 1000 ? `${value} ms` : formatDuration(value, language)
  if (!name.endsWith('_bytes')) return value.toLocaleString(language)
  const [unit, size] = value < 2 ** 30 ? (['MiB', 2 ** 20] as const) : (['GiB', 2 ** 30] as const)
  return `${(value / size).toLocaleString(language, { maximumFractionDigits: 1 })} ${unit}`
}

function Finding({ code, status, values }: HealthFinding): ReactNode {
  const { t } = useTranslation('admin')
  const language = useLanguage()
  const { color, icon: Picture } = LOOKS[status]
  const shown = Object.entries(values).map(([name, value]) => [name, formatValue(name, value, language)])
  return (
    <li>
      <Picture
        size={16}
        color={`var(--mantine-color-${color}-text)`}
        role="img"
        aria-label={t(`health.statuses.${status}`)}
      />
      <span>{findText(`health.findings.${code}`, Object.fromEntries(shown), 'admin') ?? code}</span>
    </li>
  )
}

export function Findings({ findings }: { findings: HealthFinding[] }): ReactNode {
  return (
    <ul className={classes.findings}>
      {findings.map((finding, index) => (
        <Finding key={index} {...finding} />
      ))}
    </ul>
  )
}
