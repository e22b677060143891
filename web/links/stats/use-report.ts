import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import { useRef } from 'react'
import type { ReportTable } from '../../../src/contracts/links/stats.ts'
import { useAddressChoice, useAddressState } from '../../kit/address-state.ts'
import { API_ROOT, api } from '../../kit/api.ts'

type Query = Record<string, string>

export const PERIODS = ['30d', '24h', '7d', '90d', '12m', 'all', 'custom'] as const
export const INTERVALS = ['auto', 'hour', 'day', 'month'] as const
const REFRESH_MS = 10_000
/** A report that is slow to make, as that of a large tag is, waits this many times as long before it is made again. */
const REST_FACTOR = 30
const DAY = /^2[01]\d\d-\d\d-\d\d$/

export const readerZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone

export function downloadUrl(path: string, query: Query): string {
  return `${API_ROOT}${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`
}

function dayBefore(days: number): string {
  const now = new Date()
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10)
}

/** An end of a custom period. Until the address names a whole date, it is that of the last 30 days. */
export function useDay(name: 'from' | 'to'): [string, (day: string) => void] {
  const [day, setDay] = useAddressState(name)
  return [DAY.test(day) ? day : dayBefore(name === 'from' ? 29 : 0), setDay]
}

function useRangeQuery(): Query {
  const [period] = useAddressChoice('period', PERIODS)
  const [interval] = useAddressChoice('interval', INTERVALS)
  const [from] = useDay('from')
  const [to] = useDay('to')
  return {
    ...(period === 'custom' ? { from, to } : { period }),
    ...(interval !== 'auto' && { interval }),
    time_zone: readerZone(),
  }
}

export interface ReportSource<Report> {
  query: UseQueryResult<Report>
  csvUrl(by: ReportTable): string
}

export function useReport<Report>(path: string, subject: Query): ReportSource<Report> {
  const parameters = { ...subject, ...useRangeQuery() }
  const tookMs = useRef(0)
  const query = useQuery({
    queryKey: ['link-report', path, parameters],
    async queryFn({ signal }) {
      const startedAt = performance.now()
      const report = await api.get<Report>(path, { query: parameters, signal })
      tookMs.current = performance.now() - startedAt
      return report
    },
    placeholderData: keepPreviousData,
    refetchInterval: () => Math.max(REFRESH_MS, REST_FACTOR * tookMs.current),
  })
  return { query, csvUrl: (by) => downloadUrl(`${path}.csv`, { ...parameters, by }) }
}
