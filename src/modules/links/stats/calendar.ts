import { invalidFields } from '../../../contracts/errors.ts'
import type { RangeQuery, StatsInterval } from '../../../contracts/links/stats.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS, monthStart } from '../../../platform/clock.ts'
import { startOf } from '../clicks/tables.ts'

/** A range, cut into the hours, days or months of a time zone. */
export interface Timeline {
  interval: StatsInterval
  /** Where each point begins, and where the last one ends. */
  bounds: number[]
  labels: string[]
}

export const MAX_POINTS = 400
const DAYS_OF = { '7d': 7, '30d': 30, '90d': 90 }

/** A wall time is what the zone's clocks show, written as if it were UTC. */
interface Zone {
  wallAt(timeMs: number): number
  /** The first moment at which the clocks show this or more: they may skip it, or show it twice. */
  reach(wallMs: number): number
}

function openZone(timeZone: string): Zone {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  function offsetAt(timeMs: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(timeMs)) ?? []
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS)
  }
  const wallAt = (timeMs: number): number => timeMs + offsetAt(timeMs)
  return {
    wallAt,
    reach(wallMs) {
      const candidates = [wallMs - DAY_MS, wallMs + DAY_MS].map((near) => wallMs - offsetAt(near))
      return Math.min(...candidates.filter((timeMs) => wallAt(timeMs) >= wallMs))
    },
  }
}

function labelOf(zone: Zone, timeMs: number, interval: StatsInterval): string {
  const wallMs = zone.wallAt(timeMs)
  const text = new Date(wallMs).toISOString()
  if (interval !== 'hour') return text.slice(0, interval === 'day' ? 10 : 7)
  const offset = new Date(Math.abs(wallMs - timeMs)).toISOString().slice(11, 16)
  return `${text.slice(0, 16)}${wallMs < timeMs ? '-' : '+'}${offset}`
}

function nextBound(zone: Zone, timeMs: number, interval: StatsInterval): number {
  if (interval === 'day') return zone.reach(startOf(zone.wallAt(timeMs), DAY_MS) + DAY_MS)
  if (interval === 'month') return zone.reach(monthStart(zone.wallAt(timeMs), -1))
  // Some clocks change by half an hour.
  const pastHourMs = zone.wallAt(timeMs + HOUR_MS) % HOUR_MS
  return timeMs + HOUR_MS + (pastHourMs && HOUR_MS - pastHourMs)
}

function rangeOf(zone: Zone, { period, from, to }: RangeQuery, nowMs: number, firstClickMs: number): [number, number] {
  const wallNow = zone.wallAt(nowMs)
  const today = startOf(wallNow, DAY_MS)
  const days = (first: number, last = today): [number, number] => [zone.reach(first), zone.reach(last + DAY_MS)]
  if (from) return days(Date.parse(from), to ? Date.parse(to) : today)
  if (to) throw invalidFields({ field: 'from', code: 'required', message: 'Give from together with to' })
  if (period === 'all') return days(Math.min(startOf(zone.wallAt(firstClickMs), DAY_MS), today))
  if (period === '12m') return days(monthStart(today, 11))
  if (period !== '24h') return days(today - (DAYS_OF[period] - 1) * DAY_MS)
  const hourEnd = nowMs - (wallNow % HOUR_MS) + HOUR_MS
  return [hourEnd - DAY_MS, hourEnd]
}

function suitedInterval(lengthMs: number): StatsInterval {
  if (lengthMs < 2.5 * DAY_MS) return 'hour'
  return lengthMs < 184.5 * DAY_MS ? 'day' : 'month'
}

export function timelineOf(query: RangeQuery, nowMs: number, firstClickMs: number): Timeline {
  const zone = openZone(query.time_zone)
  const [fromMs, toMs] = rangeOf(zone, query, nowMs, firstClickMs)
  if (toMs <= fromMs) {
    throw invalidFields({ field: 'from', code: 'range_order', message: 'The first day is after the last' })
  }
  const interval = query.interval ?? suitedInterval(toMs - fromMs)
  const starts: number[] = []
  // A period has no points for the hours that are still to come.
  const lastMs = query.from ? toMs - 1 : nowMs
  let timeMs = fromMs
  for (; timeMs <= lastMs; timeMs = nextBound(zone, timeMs, interval)) {
    if (starts.push(timeMs) > MAX_POINTS) {
      const message = `The range has more than ${MAX_POINTS} ${interval}s. Choose a shorter one, or a longer interval`
      throw invalidFields({
        field: query.interval ? 'interval' : 'from',
        code: 'range_points',
        message,
        limit: MAX_POINTS,
      })
    }
  }
  const labels = starts.map((startMs) => labelOf(zone, startMs, interval))
  return { interval, bounds: [...starts, Math.min(timeMs, toMs)], labels }
}
