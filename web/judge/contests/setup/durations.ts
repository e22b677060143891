export const MINUTE_MS = 60_000
const DAY_SECONDS = 86_400

const twoDigits = (value: number): string => String(value).padStart(2, '0')

/** Rounded up, so that a countdown shows zero only when the time has come. */
export function splitCountdown(leftMs: number): { days: number; clock: string } {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000))
  const ofDay = seconds % DAY_SECONDS
  return {
    days: Math.floor(seconds / DAY_SECONDS),
    clock: `${Math.floor(ofDay / 3600)}:${twoDigits(Math.floor(ofDay / 60) % 60)}:${twoDigits(ofDay % 60)}`,
  }
}

/** Such as "2 hr 30 min", to the minute. */
export function formatLength(lengthMs: number, language: string): string {
  const minutes = Math.round(lengthMs / MINUTE_MS)
  const parts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 }
  return Object.entries(parts)
    .filter(([unit, count]) => count > 0 || (unit === 'minute' && minutes === 0))
    .map(([unit, count]) => count.toLocaleString(language, { style: 'unit', unit }))
    .join(' ')
}
