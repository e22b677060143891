import { setImmediate as nextTurn } from 'node:timers/promises'
import { sql } from 'kysely'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { type ClickTables, type Counts, QUARTER_MS, startOf } from './tables.ts'

type Db = Sql<ClickTables>

const SUMS = [
  sql<number>`cast(sum(people) as bigint)`.as('people'),
  sql<number>`cast(sum(bots) as bigint)`.as('bots'),
] as const
const SLICE_ROWS = 1000

const allClicks = ({ people, bots }: Counts): number => people + bots

export interface BusyLink extends Counts {
  link_id: string
  short_key: string
}

/** The links that have at least `minClicks` in one quarter hour. */
async function* busyIn(db: Db, start_at: number, minClicks: number, sliceRows: number): AsyncGenerator<string> {
  for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
    const rows: (Counts & { subject_id: string; short_key: string | null })[] = await db
      .selectFrom('click_periods')
      .select(['subject_id', 'short_key', 'people', 'bots'])
      .where((eb) => eb.and({ start_at, span_ms: QUARTER_MS }))
      .where('subject_id', '>', after)
      .orderBy('subject_id')
      .limit(sliceRows)
      .execute()
    for (const row of rows) if (row.short_key !== null && allClicks(row) >= minClicks) yield row.subject_id
    after = rows[sliceRows - 1]?.subject_id
  }
}

function sumClicks(db: Db, linkIds: string[], quarters: number[]): Promise<BusyLink[]> {
  return db
    .selectFrom('click_periods')
    .select(['subject_id as link_id', 'short_key', ...SUMS])
    .where('subject_id', 'in', linkIds)
    .where('span_ms', '=', QUARTER_MS)
    .where('start_at', 'in', quarters)
    .groupBy(['subject_id', 'short_key'])
    .$narrowType<{ short_key: string }>()
    .execute()
}

/** Over the quarter hours that begin in the range, read in slices. Busiest first. */
export async function findBusyLinks(
  db: Db,
  { fromMs, toMs, minClicks, limit }: { fromMs: number; toMs: number; minClicks: number; limit: number },
  sliceRows: number = SLICE_ROWS,
): Promise<BusyLink[]> {
  const quarters: number[] = []
  for (let at = startOf(fromMs + QUARTER_MS - 1, QUARTER_MS); at < toMs; at += QUARTER_MS) quarters.push(at)
  // A link that reaches the sum has at least its mean in one of them.
  const candidates = new Set<string>()
  for (const at of quarters) {
    for await (const id of busyIn(db, at, minClicks / quarters.length, sliceRows)) candidates.add(id)
  }
  const ids = [...candidates]
  const links: BusyLink[] = []
  for (let start = 0; start < ids.length; start += sliceRows) {
    links.push(...(await sumClicks(db, ids.slice(start, start + sliceRows), quarters)))
    await nextTurn()
  }
  return links
    .filter((link) => allClicks(link) >= minClicks)
    .sort((a, b) => allClicks(b) - allClicks(a))
    .slice(0, limit)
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
