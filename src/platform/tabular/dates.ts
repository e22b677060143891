import { LRUCache } from 'lru-cache'
import { DAY_MS, MINUTE_MS } from '../clock.ts'

export type DateOrder = 'dmy' | 'mdy' | 'ymd'

export interface DateOptions {
  order?: DateOrder | undefined
  /** For times that name none. Without it they are read as UTC. */
  zone?: string | undefined
}

export type DateReading = { timeMs: number; hasZone: boolean } | 'ambiguous' | 'invalid'

const MAX_CHARACTERS = 100
const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /
const TIME =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)? ?(?:([+-])(\d\d?):?(\d\d)?(?: [a-z]+)?)?$/
const SPREADSHEET_EPOCH_MS = Date.UTC(1899, 11, 30)

const formats = new LRUCache<string, Intl.DateTimeFormat>({
  max: 20,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }),
})

function offsetOf(sign?: string, hours = '0', minutes = '0'): number {
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS
}

function offsetIn(zone: string, timeMs: number): number {
  const [, ...parts] = /GMT([+-])(\d\d):(\d\d)/.exec(formats.memo(zone).format(timeMs)) ?? []
  return offsetOf(...parts)
}

/** An hour that the zone skips or repeats is read by the offset from before the change. */
function inZone(wallMs: number, zone: string | undefined): DateReading {
  if (!zone) return { timeMs: wallMs, hasZone: false }
  const [before = 0, after = 0] = [-DAY_MS, DAY_MS].map((shiftMs) => offsetIn(zone, wallMs + shiftMs))
  const fits = (offsetMs: number): boolean => offsetIn(zone, wallMs - offsetMs) === offsetMs
  return { timeMs: wallMs - (before !== after && !fits(before) && fits(after) ? after : before), hasZone: false }
}

function dayIn(order: DateOrder, parts: string[]): number[] {
  const [year = '', month = '', day = ''] = [...'ymd'].map((letter) => parts[order.indexOf(letter)])
  if (!/^(\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day)) return []
  const monthIndex = /^[a-z]{3}/.test(month) ? MONTHS.findIndex((name) => name.startsWith(month)) : Number(month) - 1
  const date = new Date(Date.UTC(Number(year.padStart(4, '20')), monthIndex, Number(day)))
  return date.getUTCMonth() === monthIndex && date.getUTCDate() === Number(day) ? [date.getTime()] : []
}

/** Every day that the text can mean. */
function daysOf(text: string, order: DateOrder | undefined): number[] {
  const parts = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .split(/[-/., ]+/)
    .filter(Boolean)
  if (parts.length !== 3) return []
  if (parts[0]?.length === 4 && Number(parts[0])) return dayIn('ymd', parts)
  const namesMonth = /[a-z]/.test(text)
  if (order && !namesMonth) return dayIn(order, parts)
  const orders: DateOrder[] = namesMonth ? ['dmy', 'mdy'] : ['dmy', 'mdy', 'ymd']
  return [...new Set(orders.flatMap((each) => dayIn(each, parts)))]
}

function tidy(cell: string): string {
  return cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\([^)]*\)/g, ' ')
    .replace(/(\d+)時(\d+)分(?:(\d+)秒)?/, (_, h, m, s = '0') => `${h}:${m.padStart(2, '0')}:${s.padStart(2, '0')}`)
    .replace(/[年月]/g, '/')
    .replace(/[日\s]+/g, ' ')
    .trim()
    .replace(WEEKDAY, '')
}

/** Reads a time as programs, spreadsheets and people write it. `01/02/2024` is ambiguous unless an order is given. */
export function readDate(cell: string, { order, zone }: DateOptions = {}): DateReading {
  if (cell.length > MAX_CHARACTERS) return 'invalid'
  const text = tidy(cell)
  if (/^\d{10}(\d{3})?$/.test(text)) return { timeMs: Number(text.padEnd(13, '0')), hasZone: true }
  if (/^[3-7]\d{4}([.,]\d+)?$/.test(text)) {
    return inZone(SPREADSHEET_EPOCH_MS + Math.round(Number(text.replace(',', '.')) * 86_400) * 1000, zone)
  }
  const time = TIME.exec(text)
  const [, hour = '0', minute = '0', second = '0', fraction = '', half, utc, ...offset] = time ?? []
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return 'invalid'
  const [dayMs, ...others] = daysOf(text.slice(0, time?.index), order)
  if (dayMs === undefined || dayMs < 0) return 'invalid'
  if (others.length > 0) return 'ambiguous'
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour)
  const ms = Number(fraction.padEnd(3, '0').slice(0, 3))
  const wallMs = dayMs + Date.UTC(1970, 0, 1, hours, Number(minute), Number(second), ms)
  return utc || offset[0] ? { timeMs: wallMs - offsetOf(...offset), hasZone: true } : inZone(wallMs, zone)
}
