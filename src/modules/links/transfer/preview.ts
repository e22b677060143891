import { toTimeOrNull } from '../../../contracts/common.ts'
import type { ImportPreview } from '../../../contracts/links/transfer.ts'
import { tagsOf } from '../manage/row.ts'
import type { TransferContext } from './context.ts'
import { draftSlice, type Entry } from './draft-slice.ts'
import { type Survey, sourceRows } from './plan.ts'
import { noCounts } from './remarks.ts'
import { prepareChecks } from './run.ts'
import type { ImportRow } from './tables.ts'

const SAMPLE_SIZE = 10

function toSample({ draft, ...entry }: Entry): ImportPreview['sample'][number] {
  return {
    ...entry,
    title: draft?.title ?? '',
    tags: draft ? tagsOf(draft) : [],
    created_at: toTimeOrNull(draft?.created_at ?? null),
    click_count: draft?.imported_clicks ?? 0,
  }
}

/** Tries the whole file without importing any of it. A key that the file repeats far apart counts twice here. */
export async function tryImport(transfer: TransferContext, source: ImportRow, found: Survey): Promise<ImportPreview> {
  const { plan, columns, unknown_domains } = found
  const counts = noCounts()
  const remarks = new Map<string, ImportPreview['remarks'][number]>()
  const sample: ImportPreview['sample'] = []
  await prepareChecks(transfer)
  for await (const rows of sourceRows(transfer, source)) {
    for (const entry of await draftSlice(transfer, source, plan, rows)) {
      counts[entry.outcome]++
      if (sample.length < SAMPLE_SIZE) sample.push(toSample(entry))
      for (const [code, each] of new Map(entry.remarks.map((one) => [one.code, one]))) {
        const first = remarks.get(code) ?? { ...each, row: entry.row, rows: 0 }
        remarks.set(code, { ...first, rows: first.rows + 1 })
      }
    }
  }
  const { mapping } = plan
  return { columns, mapping, unknown_domains, counts, remarks: [...remarks.values()], sample }
}
