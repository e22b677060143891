import type { Click } from './batch.ts'
import { addHash, emptySketch, encodeSketch, mergeSketch, type Sketch } from './sketch.ts'
import type { StoredSummary } from './tables.ts'

/** The values that a stored summary keeps of each dimension. */
export const MAX_VALUES = {
  country: 250,
  device: 10,
  system: 50,
  browser: 100,
  referrer: 100,
  variant: 50,
  link: 100,
  bot: 50,
} as const

export type Dimension = keyof typeof MAX_VALUES

/** What is known of some clicks. Summaries add up. */
export interface Summary {
  people: number
  bots: number
  visitors: Sketch
  /** Clicks by value, the latest to be merged last. `bot` counts the bots, and all the others count people. */
  breakdown: Partial<Record<Dimension, Map<string, number>>>
}

export function emptySummary(): Summary {
  return { people: 0, bots: 0, visitors: emptySketch(), breakdown: {} }
}

export function addValue({ breakdown }: Summary, dimension: Dimension, value: string, clicks: number): void {
  breakdown[dimension] ??= new Map()
  const values = breakdown[dimension]
  values.set(value, (values.get(value) ?? 0) + clicks)
}

export function addClick(summary: Summary, click: Click): void {
  if (click.bot) {
    summary.bots++
    addValue(summary, 'bot', click.bot, 1)
    return
  }
  summary.people++
  addHash(summary.visitors, click.visitor)
  addValue(summary, 'country', click.country, 1)
  addValue(summary, 'device', click.device, 1)
  addValue(summary, 'system', click.system, 1)
  addValue(summary, 'browser', click.browser, 1)
  addValue(summary, 'referrer', click.referrer, 1)
  if (click.variant) addValue(summary, 'variant', click.variant, 1)
}

function ranked(values: Map<string, number>): [value: string, clicks: number][] {
  return [...values].sort(([a, clicksOfA], [b, clicksOfB]) => clicksOfB - clicksOfA || (a < b ? -1 : 1))
}

/** Most clicks first. */
export function topValues({ breakdown }: Summary, dimension: Dimension): [value: string, clicks: number][] {
  return ranked(breakdown[dimension] ?? new Map()).slice(0, MAX_VALUES[dimension])
}

/** Keeps the most clicked values and, so that a newcomer can climb among them, the latest. */
function trim(values: Map<string, number>, size: number): void {
  if (values.size <= size) return
  const top = new Set(
    ranked(values)
      .slice(0, Math.ceil(size * 0.75))
      .map(([value]) => value),
  )
  for (const value of values.keys()) if (values.size > size && !top.has(value)) values.delete(value)
}

/** Bounds a summary to this many times the values that a stored one has. */
export function trimSummary({ breakdown }: Summary, times = 1): void {
  for (const [dimension, values] of Object.entries(breakdown)) trim(values, times * MAX_VALUES[dimension as Dimension])
}

export function encodeSummary(summary: Summary): StoredSummary {
  const { people, bots, visitors } = summary
  trimSummary(summary)
  const lists = Object.entries(summary.breakdown).map(([dimension, values]) => [dimension, [...values]])
  return { people, bots, visitors: encodeSketch(visitors), breakdown: JSON.stringify(lists) }
}

export function addStored(summary: Summary, stored: Omit<StoredSummary, 'breakdown'> & { breakdown?: string }): void {
  summary.people += stored.people
  summary.bots += stored.bots
  mergeSketch(summary.visitors, stored.visitors)
  if (stored.breakdown === undefined) return
  const lists: [Dimension, [string, number][]][] = JSON.parse(stored.breakdown)
  for (const [dimension, values] of lists) {
    for (const [value, clicks] of values) {
      const before = summary.breakdown[dimension]?.get(value) ?? 0
      summary.breakdown[dimension]?.delete(value)
      addValue(summary, dimension, value, before + clicks)
    }
  }
}
