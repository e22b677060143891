import { DAY_MS } from '../../../platform/clock.ts'
import { ANONYMOUS } from '../tables.ts'
import { type Batch, eachClick } from './batch.ts'
import type { LinkEntry } from './buffer.ts'
import { addClick, addStored, addValue, emptySummary, encodeSummary, type Summary } from './summary.ts'
import { type ClickPeriodRow, type ClickTotalRow, type Period, QUARTER_MS, startOf } from './tables.ts'

/** Every process writes its rows in this order, so that two of them cannot deadlock. */
function inKeyOrder<Row>(rows: Map<string, Row>): Row[] {
  return [...rows.keys()].sort().map((key) => rows.get(key) as Row)
}

export function tallyTotals(batches: Batch[]): ClickTotalRow[] {
  const totals = new Map<string, ClickTotalRow>()
  function totalOf([short_key, link_id]: LinkEntry): ClickTotalRow {
    let total = totals.get(link_id)
    if (!total) {
      total = { short_key, link_id, people: 0, bots: 0, last_person_at: 0 }
      totals.set(link_id, total)
    }
    return total
  }
  for (const batch of batches) {
    eachClick(batch, totalOf, ({ bot, timeMs }, total) => {
      if (bot) total.bots++
      else {
        total.people++
        total.last_person_at = Math.max(total.last_person_at, timeMs)
      }
    })
  }
  return inKeyOrder(totals)
}

export const keyOf = ({ subject_id, span_ms, start_at }: Period): string => `${subject_id} ${span_ms} ${start_at}`

/** How an account's summary names one of its links. */
export const linkValue = (id: string, shortKey: string): string => `${id} ${shortKey}`

/** What the clicks on the wanted links add to each quarter hour and each day, of the links and of their owners. */
export function tallyPeriods(batches: Batch[], isWanted: (linkId: string) => boolean): ClickPeriodRow[] {
  const links = new Map<string, { link: LinkEntry; quarters: Map<number, Summary> }>()
  function quartersOf(link: LinkEntry): Map<number, Summary> | undefined {
    const [, id] = link
    if (!isWanted(id)) return undefined
    if (!links.has(id)) links.set(id, { link, quarters: new Map() })
    return links.get(id)?.quarters
  }
  for (const batch of batches) {
    eachClick(batch, quartersOf, (click, quarters) => {
      const startAt = startOf(click.timeMs, QUARTER_MS)
      if (!quarters.has(startAt)) quarters.set(startAt, emptySummary())
      addClick(quarters.get(startAt) as Summary, click)
    })
  }

  const periods = new Map<string, Period & { short_key: string | null; summary: Summary }>()
  function summaryOf(subject_id: string, short_key: string | null, span_ms: number, timeMs: number): Summary {
    const period = { subject_id, short_key, span_ms, start_at: startOf(timeMs, span_ms) }
    const known = periods.get(keyOf(period)) ?? { ...period, summary: emptySummary() }
    periods.set(keyOf(period), known)
    return known.summary
  }
  for (const { link, quarters } of links.values()) {
    const [shortKey, id, ownerId] = link
    for (const [timeMs, quarter] of quarters) {
      const stored = encodeSummary(quarter)
      for (const spanMs of [QUARTER_MS, DAY_MS]) {
        addStored(summaryOf(id, shortKey, spanMs, timeMs), stored)
        if (ownerId === ANONYMOUS) continue
        const owners = summaryOf(ownerId, null, spanMs, timeMs)
        addStored(owners, stored)
        delete owners.breakdown.variant
        if (stored.people > 0) addValue(owners, 'link', linkValue(id, shortKey), stored.people)
      }
    }
  }
  return inKeyOrder(periods).map(({ summary, ...period }) => ({ ...period, ...encodeSummary(summary) }))
}
