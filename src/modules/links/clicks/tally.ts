import { isbot } from 'isbot'
import { LRUCache } from 'lru-cache'
import { HOUR_MS } from '../../../platform/clock.ts'
import { type Clicks, KINDS } from './buffer.ts'
import type { ClickHourRow, ClickTotalRow } from './tables.ts'

export interface Tally {
  totals: ClickTotalRow[]
  hours: ClickHourRow[]
}

/** Every browser names itself, so a request without an agent comes from a program. */
const browsers = new LRUCache<string, boolean>({ max: 10_000, memoMethod: (agent) => agent !== '' && !isbot(agent) })

/** Every process writes its rows in this order, so that two of them cannot deadlock. */
function inKeyOrder<Row>(rows: Map<string, Row>): Row[] {
  return [...rows].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row)
}

export function tally(batches: Clicks<number[]>[]): Tally {
  const totals = new Map<string, ClickTotalRow>()
  const hours = new Map<string, ClickHourRow>()
  for (const { links, texts, time, kind, link, agent } of batches) {
    for (const [index, timeMs] of time.entries()) {
      const [short_key, link_id] = links[link[index] as number] as [string, string]
      const hour_at = timeMs - (timeMs % HOUR_MS)
      const hourKey = `${link_id} ${hour_at}`
      const total = totals.get(link_id) ?? { short_key, link_id, people: 0, bots: 0, last_person_at: 0 }
      const hour = hours.get(hourKey) ?? { short_key, link_id, hour_at, people: 0, bots: 0 }
      const isPerson = kind[index] === KINDS.visit && browsers.memo(texts[agent[index] as number] as string)
      const column = isPerson ? 'people' : 'bots'
      total[column]++
      hour[column]++
      if (isPerson) total.last_person_at = Math.max(total.last_person_at, timeMs)
      totals.set(link_id, total)
      hours.set(hourKey, hour)
    }
  }
  return { totals: inKeyOrder(totals), hours: inKeyOrder(hours) }
}
