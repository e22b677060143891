import { type ReactNode, useSyncExternalStore } from 'react'
import { useTranslation } from 'react-i18next'
import { useLanguage } from './i18n.ts'
import { createStore } from './store.ts'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
const DAY_MS = 24 * HOUR_MS

const STYLES = {
  time: { timeStyle: 'short' },
  date: { dateStyle: 'medium' },
  datetime: { dateStyle: 'medium', timeStyle: 'short' },
  full: { dateStyle: 'full', timeStyle: 'long' },
} satisfies Record<string, Intl.DateTimeFormatOptions>

/** In the reader's time zone, and in their region's manner where the browser names one (en-GB, say). */
export function formatTime(time: string, language: string, style: keyof typeof STYLES = 'datetime'): string {
  const locale = navigator.languages.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && tag.startsWith(language))
  return new Date(time).toLocaleString(locale ?? language, STYLES[style])
}

const now = createStore(Date.now())
setInterval(() => now.set(Date.now()), MINUTE_MS / 2)

function RelativeTime({ value, format }: Required<TimeProps>): ReactNode {
  const { t, i18n } = useTranslation()
  useSyncExternalStore(now.subscribe, now.get)
  const aheadMs = Date.parse(value) - Date.now()
  const distanceMs = Math.abs(aheadMs)
  const words = new Intl.RelativeTimeFormat(i18n.language, { style: format === 'brief' ? 'narrow' : 'long' })
  if (distanceMs < MINUTE_MS) return t(format === 'awaited' && aheadMs > 0 ? 'inAMoment' : 'justNow')
  if (distanceMs < HOUR_MS) return words.format(Math.trunc(aheadMs / MINUTE_MS), 'minute')
  if (distanceMs < DAY_MS) return words.format(Math.trunc(aheadMs / HOUR_MS), 'hour')
  if (distanceMs < 7 * DAY_MS) return words.format(Math.round(aheadMs / DAY_MS), 'day')
  return formatTime(value, i18n.language, 'date')
}

interface TimeProps {
  value: string
  /**
   * `relative` keeps itself up to date, and becomes a date after a week. `brief` is the same in fewer letters.
   * Both take a time just ahead for a slow clock's present, unlike `awaited`, which is for a time to come.
   */
  format?: 'date' | 'datetime' | 'relative' | 'brief' | 'awaited'
}

export function Time({ value, format = 'datetime' }: TimeProps): ReactNode {
  const language = useLanguage()
  return (
    <time dateTime={value} title={formatTime(value, language, 'full')}>
      {format === 'date' || format === 'datetime' ? (
        formatTime(value, language, format)
      ) : (
        <RelativeTime value={value} format={format} />
      )}
    </time>
  )
}
