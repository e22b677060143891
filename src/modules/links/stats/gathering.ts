import { toTime } from '../../../contracts/common.ts'
import type { Counts, Ranking, Report } from '../../../contracts/links/stats.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { countDistinct } from '../clicks/sketch.ts'
import {
  addStored,
  addValue,
  type Dimension,
  emptySummary,
  type Summary,
  topValues,
  trimSummary,
} from '../clicks/summary.ts'
import { type ClickTables, QUARTER_MS, startOf } from '../clicks/tables.ts'
import { linkValue } from '../clicks/tally.ts'
import type { Timeline } from './calendar.ts'
import { type Stretch, walkPeriods } from './store.ts'

/** Adds up the stored periods of links or accounts over one timeline. */
export interface Gathering {
  add(subjectIds: string[]): Promise<void>
  /** Over the whole range. */
  top(dimension: Dimension): [value: string, clicks: number][]
  figures(): Omit<Report, 'imported_clicks' | 'knows_countries'>
}

/** While adding up, this many times a stored summary's values are held. */
const ROOM = 30

/** Covers the time between each two bounds with whole days where they fit, and with quarter hours elsewhere. */
function cover(bounds: number[]): Stretch[] {
  const stretches: Stretch[] = []
  function extend(spanMs: number, fromMs: number, toMs: number): void {
    if (fromMs === toMs) return
    const last = stretches.at(-1)
    if (last?.spanMs === spanMs) last.toMs = toMs
    else stretches.push({ spanMs, fromMs, toMs })
  }
  bounds.reduce((fromMs, toMs) => {
    const firstDay = Math.min(startOf(fromMs + DAY_MS - 1, DAY_MS), toMs)
    const afterDays = Math.max(startOf(toMs, DAY_MS), firstDay)
    extend(QUARTER_MS, fromMs, firstDay)
    extend(DAY_MS, firstDay, afterDays)
    extend(QUARTER_MS, afterDays, toMs)
    return toMs
  })
  return stretches
}

function countsOf({ people, bots, visitors }: Summary): Counts {
  return { clicks: people, visitors: Math.min(countDistinct(visitors), people), bots }
}

export function startGathering(db: Sql<ClickTables>, { interval, bounds, labels }: Timeline): Gathering {
  const [fromMs, toMs] = [bounds[0] as number, bounds.at(-1) as number]
  const whole = emptySummary()
  const points = labels.map((label, index) => ({ label, startMs: bounds[index] as number, summary: emptySummary() }))

  function rank(dimension: Dimension, total = whole.people): Ranking {
    const items = topValues(whole, dimension).map(([value, clicks]) => ({ value, clicks }))
    return { items, other: items.reduce((rest, { clicks }) => rest - clicks, total) }
  }

  return {
    async add(subjectIds) {
      const clicked = new Set<string>()
      for (const stretch of cover([fromMs, toMs])) {
        for await (const rows of walkPeriods(db, subjectIds, stretch, true)) {
          for (const row of rows) {
            addStored(whole, row)
            clicked.add(row.subject_id)
            if (row.short_key && row.people)
              addValue(whole, 'link', linkValue(row.subject_id, row.short_key), row.people)
          }
          trimSummary(whole, ROOM)
        }
      }
      for (const stretch of cover(bounds)) {
        for await (const rows of walkPeriods(db, [...clicked], stretch, false)) {
          for (const row of rows)
            addStored(points.findLast(({ startMs }) => startMs <= row.start_at)?.summary as Summary, row)
        }
      }
    },
    top: (dimension) => topValues(whole, dimension),
    figures: () => ({
      from: toTime(fromMs),
      to: toTime(toMs),
      interval,
      ...countsOf(whole),
      series: points.map(({ label, startMs, summary }) => ({ start: toTime(startMs), label, ...countsOf(summary) })),
      breakdown: {
        country: rank('country'),
        device: rank('device'),
        system: rank('system'),
        browser: rank('browser'),
        referrer: rank('referrer'),
        bot: rank('bot', whole.bots),
      },
    }),
  }
}
