import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query'
import type { RangeQuery, ReportTable } from '../../../src/contracts/links/stats.ts'
import { useAddressChoice, useAddressState } from '../../kit/address-state.ts'
import { API_ROOT, api } from '../../kit/api.ts'

type Query = Record<string, string>

export const PERIODS = ['30d', '24h', '7d', '90d', '12m', 'all', 'custom'] as const
const REFRESH_MS = 10_000
const DAY = /^2[01]\d\d-\d\d-\d\d$/

export const readerZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone

export function downloadUrl(path: string, query: Query): string {
  return `${API_ROOT}${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`
}

/** The range that the address names. Dates count only once they are whole. */
function useRangeQuery(): Query {
  const [period] = useAddressChoice('period', PERIODS)
  const [from] = useAddressState('from')
  const [to] = useAddressState('to')
  const time_zone = readerZone()
  if (period !== 'custom') return { period, time_zone } satisfies RangeQuery
  return DAY.test(from) ? { from, to: DAY.test(to) ? to : '', time_zone } : { time_zone }
}

export interface ReportSource<Report> {
  query: UseQueryResult<Report>
  csvUrl(by: ReportTable): string
}

export function useReport<Report>(path: string, subject: Query): ReportSource<Report> {
  const parameters = { ...subject, ...useRangeQuery() }
  const query = useQuery({
    queryKey: ['link-report', path, parameters],
    queryFn: ({ signal }) => api.get<Report>(path, { query: parameters, signal }),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  })
  return { query, csvUrl: (by) => downloadUrl(`${path}.csv`, { ...parameters, by }) }
}
