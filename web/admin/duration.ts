const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

/** In its largest whole unit: "3 min". */
export function formatDuration(ms: number, language: string): string {
  const [unit, unitMs] = UNITS.find(([, size]) => ms >= size) ?? ['second', 1000]
  return Math.floor(Math.max(0, ms) / unitMs).toLocaleString(language, { style: 'unit', unit })
}
