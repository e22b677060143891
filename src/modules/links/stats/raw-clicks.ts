import { setImmediate as nextTurn } from 'node:timers/promises'
import { toTime } from '../../../contracts/common.ts'
import { invalidFields } from '../../../contracts/errors.ts'
import { monthStart } from '../../../platform/clock.ts'
import { type Cell, streamCsv } from '../../../platform/tabular/write-csv.ts'
import { type Batch, eachClick, unpack } from '../clicks/batch.ts'
import type { LinkEntry } from '../clicks/buffer.ts'
import { QUARTER_MS } from '../clicks/tables.ts'
import type { LinksContext } from '../context.ts'
import type { LinkRow } from '../tables.ts'
import { findFirstQuarter, type Stretch, walkBatches, walkPeriods } from './store.ts'

const COLUMNS = ['bot', 'country', 'device', 'system', 'browser', 'referrer', 'variant', 'agent', 'address'] as const
const SLICE_CLICKS = 500

const monthOf = (timeMs: number): string => toTime(timeMs).slice(0, 7)

/** Newest first. */
export async function rawMonths({ clickDb, clicks, clock }: LinksContext, link: LinkRow): Promise<string[]> {
  const firstMs = await findFirstQuarter(clickDb.fresh, link.id)
  if (firstMs === undefined) return []
  const oldestMs = Math.max(monthStart(firstMs), clicks.rawKeptFrom())
  const months: string[] = []
  for (let timeMs = monthStart(clock.now()); timeMs >= oldestMs; timeMs = monthStart(timeMs, 1))
    months.push(monthOf(timeMs))
  return months
}

async function* rowsOfBatch(batch: Batch | undefined, linkId: string): AsyncGenerator<Cell[][]> {
  const choose = ([, id]: LinkEntry): true | undefined => id === linkId || undefined
  await nextTurn()
  if (!batch?.links.some(choose)) return
  for (let from = 0; from < batch.link.length; from += SLICE_CLICKS) {
    const rows: Cell[][] = []
    const slice = { from, to: from + SLICE_CLICKS }
    eachClick(batch, choose, (click) => rows.push([toTime(click.timeMs), ...COLUMNS.map((name) => click[name])]), slice)
    yield rows
    await nextTurn()
  }
}

/** A batch holds the clicks of all links, so only the quarter hours in which this one had any are opened. */
async function* rowsOfLink({ clickDb }: LinksContext, linkId: string, stretch: Stretch): AsyncGenerator<Cell[][]> {
  for await (const quarters of walkPeriods(clickDb.fresh, [linkId], stretch, false)) {
    for (const { start_at } of quarters) {
      for await (const { data } of walkBatches(clickDb.fresh, start_at)) yield* rowsOfBatch(unpack(data), linkId)
    }
  }
}

/** Of one month, or of all that are kept. */
export function rawClicksCsv(links: LinksContext, link: LinkRow, month: string | undefined): AsyncGenerator<string> {
  const keptFromMs = links.clicks.rawKeptFrom()
  const fromMs = month ? Date.parse(month) : keptFromMs
  if (fromMs < keptFromMs) {
    const message = `Raw clicks are kept only since ${monthOf(keptFromMs)}`
    throw invalidFields({ field: 'month', code: 'invalid', message })
  }
  const toMs = monthStart(month ? fromMs : links.clock.now(), -1)
  return streamCsv(['time', ...COLUMNS], rowsOfLink(links, link.id, { spanMs: QUARTER_MS, fromMs, toMs }))
}
