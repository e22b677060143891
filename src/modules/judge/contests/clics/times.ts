import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../../platform/clock.ts'

const RELATIVE_TIME = /^(-?)(\d{1,6}):([0-5]\d):([0-5]\d)(\.\d+)?$/
const ABSOLUTE_TIME = /^([12]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?)(?:Z|([+-]\d\d):?(\d\d)?)$/

/** The standard's RELTIME, such as `1:05:00.000`. */
export function toRelativeTime(ms: number): string {
  const size = Math.abs(ms)
  return `${ms < 0 ? '-' : ''}${Math.floor(size / HOUR_MS)}${new Date(size % HOUR_MS).toISOString().slice(13, 23)}`
}

/** Cuts off what is finer than a millisecond, so that no run moves into the next minute. */
export function parseRelativeTime(text: string): number | undefined {
  const [, sign, hours, minutes, seconds, fraction = '.'] = RELATIVE_TIME.exec(text) ?? []
  if (hours === undefined) return undefined
  const whole = Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS + Number(seconds) * SECOND_MS
  return (sign ? -1 : 1) * (whole + Number(fraction.padEnd(4, '0').slice(1, 4)))
}

/** The standard's TIME, whose zone may lack its minutes. One without a zone is ambiguous, and is refused. */
export function parseAbsoluteTime(text: string): number | undefined {
  const [, local, hours = '+00', minutes = '00'] = ABSOLUTE_TIME.exec(text) ?? []
  const ms = local === undefined ? Number.NaN : Date.parse(`${local}${hours}:${minutes}`)
  return Number.isNaN(ms) ? undefined : ms
}
