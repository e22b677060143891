import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Sql } from '../../../platform/db/database.ts'
import { type ClickBatchRow, type ClickTables, type Counts, type Period, QUARTER_MS } from '../clicks/tables.ts'

type Db = Sql<ClickTables>

/** The periods of one length that begin in a range. */
export interface Stretch {
  spanMs: number
  fromMs: number
  toMs: number
}

type PeriodRow = Omit<Period, 'span_ms'> &
  Counts & { short_key: string | null; visitors: Uint8Array; breakdown?: string }

const PAGE_ROWS = { withBreakdown: 50, without: 300 }
/** Few, since one row can be a megabyte. */
const BATCH_PAGE_ROWS = 10

function findPeriods(
  db: Db,
  ids: string[],
  { spanMs, fromMs, toMs }: Stretch,
  hasBreakdown: boolean,
  limit: number,
): Promise<PeriodRow[]> {
  return db
    .selectFrom('click_periods')
    .select(['subject_id', 'short_key', 'start_at', 'people', 'bots', 'visitors'])
    .$if(hasBreakdown, (query) => query.select('breakdown'))
    .where('subject_id', 'in', ids)
    .where('span_ms', '=', spanMs)
    .where('start_at', '>=', fromMs)
    .where('start_at', '<', toMs)
    .orderBy('subject_id')
    .orderBy('start_at')
    .limit(limit)
    .execute()
}

/** In pages, between which other work runs. */
export async function* walkPeriods(
  db: Db,
  subjectIds: string[],
  stretch: Stretch,
  hasBreakdown: boolean,
): AsyncGenerator<PeriodRow[]> {
  const limit = hasBreakdown ? PAGE_ROWS.withBreakdown : PAGE_ROWS.without
  const pending = [{ ids: subjectIds, fromMs: stretch.fromMs }]
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.ids.length === 0) continue
    const rows = await findPeriods(db, next.ids, { ...stretch, fromMs: next.fromMs }, hasBreakdown, limit)
    const last = rows[limit - 1]
    if (last) {
      pending.push({ ...next, ids: next.ids.filter((id) => id > last.subject_id) })
      pending.push({ ids: [last.subject_id], fromMs: last.start_at + 1 })
    }
    yield rows
    await nextTurn()
  }
}

export async function findFirstQuarter(db: Db, subjectId: string): Promise<number | undefined> {
  const row = await db
    .selectFrom('click_periods')
    .select('start_at')
    .where((eb) => eb.and({ subject_id: subjectId, span_ms: QUARTER_MS }))
    .orderBy('start_at')
    .limit(1)
    .executeTakeFirst()
  return row?.start_at
}

/** Oldest first. */
export async function* walkBatches(db: Db, quarterAt: number): AsyncGenerator<ClickBatchRow> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: ClickBatchRow[] = await db
      .selectFrom('click_batches')
      .selectAll()
      .where('quarter_at', '=', quarterAt)
      .where('id', '>', after)
      .orderBy('id')
      .limit(BATCH_PAGE_ROWS)
      .execute()
    yield* rows
    after = rows[BATCH_PAGE_ROWS - 1]?.id
  }
}
