import type { Report } from '../../../src/contracts/links/stats.ts'

const FORMATS = {
  hour: {
    short: { hour: 'numeric' },
    long: { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', timeZoneName: 'short' },
  },
  day: {
    short: { month: 'short', day: 'numeric' },
    long: { year: 'numeric', month: 'short', day: 'numeric', weekday: 'short' },
  },
  month: { short: { year: 'numeric', month: 'short' }, long: { year: 'numeric', month: 'long' } },
} satisfies Record<Report['interval'], Record<string, Intl.DateTimeFormatOptions>>

/** Names the hour, day or month that begins at a time. */
export function pointNamer(
  interval: Report['interval'],
  language: string,
  length: 'short' | 'long',
): (start: string) => string {
  const format = new Intl.DateTimeFormat(language, FORMATS[interval][length])
  return (start) => format.format(new Date(start))
}
