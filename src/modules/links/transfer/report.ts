import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Page } from '../../../contracts/common.ts'
import type { ImportOutcome } from '../../../contracts/links/import-fields.ts'
import type { ReportEntry, ReportQuery } from '../../../contracts/links/transfer.ts'
import { badCursor, toPage } from '../../../platform/paging.ts'
import { streamCsv } from '../../../platform/tabular/write-csv.ts'
import type { TransferContext } from './context.ts'
import { describeRemark } from './remarks.ts'
import { findSlice } from './store.ts'

interface PlacedEntry extends ReportEntry {
  slice: number
  index: number
}

export function reasonOf({ remarks }: ReportEntry): string {
  return remarks.map(describeRemark).join('; ')
}

/** The report so far, a slice at a time. */
export async function* readReport(
  { db }: TransferContext,
  id: string,
  outcome?: ImportOutcome,
  from = 0,
): AsyncGenerator<PlacedEntry[]> {
  let slice = await findSlice(db.primary, id, from, outcome)
  while (slice?.report) {
    const { position } = slice
    const entries: ReportEntry[] = JSON.parse(slice.report)
    const placed = entries.map((entry, index) => ({ ...entry, slice: position, index }))
    yield placed.filter((entry) => !outcome || entry.outcome === outcome)
    await nextTurn()
    slice = await findSlice(db.primary, id, position + 1, outcome)
  }
}

export async function pageOfReport(
  transfer: TransferContext,
  id: string,
  { cursor, outcome, limit }: ReportQuery,
): Promise<Page<ReportEntry>> {
  if (cursor && !/^\d{1,9}\.\d{1,9}$/.test(cursor)) throw badCursor()
  const [from = 0, after = -1] = cursor ? cursor.split('.').map(Number) : []
  const found: PlacedEntry[] = []
  for await (const entries of readReport(transfer, id, outcome, from)) {
    if (found.push(...entries.filter(({ slice, index }) => slice > from || index > after)) > limit) break
  }
  const cursorOf = ({ slice, index }: PlacedEntry): string => `${slice}.${index}`
  return toPage(found, limit, cursorOf, (entry) => entry)
}

export function reportAsCsv(transfer: TransferContext, id: string): AsyncGenerator<string> {
  async function* batches(): AsyncGenerator<(string | number)[][]> {
    for await (const entries of readReport(transfer, id)) {
      yield entries.map((entry) => [entry.row, entry.outcome, entry.link, entry.url, reasonOf(entry)])
    }
  }
  return streamCsv(['row', 'outcome', 'link', 'url', 'reason'], batches())
}
