import { sql } from 'kysely'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { type ClickTables, type Counts, QUARTER_MS } from './tables.ts'

type Db = Sql<ClickTables>

const SUMS = [
  sql<number>`cast(sum(people) as bigint)`.as('people'),
  sql<number>`cast(sum(bots) as bigint)`.as('bots'),
] as const
const ALL_CLICKS = sql<number>`sum(people + bots)`

export interface BusyLink extends Counts {
  link_id: string
  short_key: string
}

/** Over the quarter hours that begin in the range. Busiest first. */
export function findBusyLinks(
  db: Db,
  { fromMs, toMs, minClicks, limit }: { fromMs: number; toMs: number; minClicks: number; limit: number },
): Promise<BusyLink[]> {
  return db
    .selectFrom('click_periods')
    .select(['subject_id as link_id', 'short_key', ...SUMS])
    .where('span_ms', '=', QUARTER_MS)
    .where('start_at', '>=', fromMs)
    .where('start_at', '<', toMs)
    .where('short_key', 'is not', null)
    .groupBy(['short_key', 'subject_id'])
    .having(ALL_CLICKS, '>=', minClicks)
    .orderBy(ALL_CLICKS, 'desc')
    .limit(limit)
    .$narrowType<{ short_key: string }>()
    .execute()
}

/** Leaves out the hours without clicks. */
export function findHourlyCounts(
  db: Db,
  linkId: string,
  fromMs: number,
  toMs: number,
): Promise<(Counts & { hour_at: number })[]> {
  return db
    .selectFrom('click_periods')
    .select([sql<number>`start_at - start_at % ${sql.lit(HOUR_MS)}`.as('hour_at'), ...SUMS])
    .where((eb) => eb.and({ subject_id: linkId, span_ms: QUARTER_MS }))
    .where('start_at', '>=', fromMs)
    .where('start_at', '<', toMs)
    .groupBy('hour_at')
    .orderBy('hour_at')
    .execute()
}
