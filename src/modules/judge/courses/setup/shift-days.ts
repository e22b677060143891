import { DAY_MS, MINUTE_MS } from '../../../../platform/clock.ts'

/** Gives a function that moves a moment by whole days and keeps its time of day in the zone. */
export function shiftingBy(days: number, timeZone: string): (atMs: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  function offsetMs(atMs: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(atMs)) ?? []
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS
  }
  return (atMs) => {
    const wallMs = atMs + offsetMs(atMs) + days * DAY_MS
    return wallMs - offsetMs(wallMs - offsetMs(atMs + days * DAY_MS))
  }
}
