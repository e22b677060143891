import type { Database } from '../../../platform/db/database.ts'
import type { LinkRow } from '../tables.ts'
import { slices } from './ledger.ts'
import type { ClickTables } from './tables.ts'

const SLICE_ROWS = 500

/**
 * Drops the totals and periods of these links. Their owners' periods stay, and their raw clicks, which share rows with
 * other links', go with their month.
 */
export async function eraseClicks(
  { clickDb }: { clickDb: Database<ClickTables> },
  rows: Pick<LinkRow, 'id' | 'short_key'>[],
): Promise<void> {
  for (const slice of slices(rows)) {
    const ids = slice.map((row) => row.id)
    const keys = slice.map((row) => row.short_key)
    await clickDb.transaction((tx) =>
      tx.deleteFrom('click_totals').where('short_key', 'in', keys).where('link_id', 'in', ids).execute(),
    )
    for (let hasMore = true; hasMore; ) {
      const periods = await clickDb.primary
        .selectFrom('click_periods')
        .select(['subject_id', 'span_ms', 'start_at'])
        .where('subject_id', 'in', ids)
        .orderBy('subject_id')
        .orderBy('span_ms')
        .orderBy('start_at')
        .limit(SLICE_ROWS)
        .execute()
      // In this order the last period of each link and span wins, and one statement removes all up to it.
      const lasts = new Map(periods.map((period) => [`${period.subject_id} ${period.span_ms}`, period]))
      hasMore = periods.length === SLICE_ROWS
      await clickDb.transaction(async (tx) => {
        for (const { subject_id, span_ms, start_at } of lasts.values()) {
          await tx
            .deleteFrom('click_periods')
            .where((eb) => eb.and({ subject_id, span_ms }))
            .where('start_at', '<=', start_at)
            .execute()
        }
      })
    }
  }
}
