import { formatTime } from '../../../kit/time.tsx'

export function formatPeriod({ opens_at, ends_at }: { opens_at: string; ends_at: string }, language: string): string {
  const isOneDay = new Date(opens_at).toDateString() === new Date(ends_at).toDateString()
  return `${formatTime(opens_at, language)} – ${formatTime(ends_at, language, isOneDay ? 'time' : 'datetime')}`
}
