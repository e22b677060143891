import { Refusal } from '../../../contracts/errors.ts'
import { IMPORT_LIMITS } from '../../../contracts/links/import-fields.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { createTurns } from '../../../platform/overload.ts'
import { unreadable } from '../../../platform/tabular/table.ts'
import { createThread, startWorker, type Thread } from '../../../platform/threads/thread.ts'
import type { Importer, TransferContext } from './context.ts'
import { presetOf } from './presets.ts'
import { noCounts, oneLine } from './remarks.ts'
import { dropSlices } from './retention.ts'
import { findDrafts, insertImport, insertSlices } from './store.ts'
import type { ImportRow } from './tables.ts'
import type { FileCalls } from './worker.ts'

const SLICES_AT_ONCE = 10

/** A file is held whole while it is cut up, so a process reads one at a time. */
const reading = createTurns('link_imports', 1, 20)

export function limitsOf({ isOperator }: Importer): { bytes: number; rows: number } {
  return IMPORT_LIMITS[isOperator ? 'operator' : 'member']
}

export function requireSize(importer: Importer, sizeBytes: number): void {
  const { bytes } = limitsOf(importer)
  if (sizeBytes > bytes) throw new Refusal('too_large', `A file may have at most ${bytes / 1024 ** 2} MiB. Split it`)
}

async function stage(
  { db, links }: TransferContext,
  importer: Importer,
  file: { path: string; name: string },
  reader: Thread<FileCalls>,
): Promise<ImportRow> {
  const { columns, rowCount, sliceCount } = await reader.call('open', file.path, limitsOf(importer).rows)
  if (columns.length === 0) throw unreadable('import_empty', 'The file is empty')
  const row: ImportRow = {
    ...noCounts(),
    id: links.newId(),
    owner_id: importer.user.id,
    file_name: oneLine(file.name),
    preset: presetOf(columns),
    state: 'draft',
    column_names: JSON.stringify(columns),
    plan: null,
    row_count: rowCount,
    slice_count: sliceCount,
    next_slice: 0,
    imported_clicks: 0,
    created_at: links.clock.now(),
    kept_until: links.clock.now() + DAY_MS,
    is_kept: 1,
  }
  // First, so that the clean-up finds the slices of an upload that breaks off.
  await db.transaction((tx) => insertImport(tx, row))
  for (let first = 0; first < sliceCount; first += SLICES_AT_ONCE) {
    const sources = await reader.call('take', SLICES_AT_ONCE)
    const blank = { ...noCounts(), import_id: row.id, report: null }
    const slices = sources.map((source, at) => ({ ...blank, position: first + at, source }))
    await db.transaction((tx) => insertSlices(tx, slices))
  }
  return row
}

/** Stores a file's rows as a draft, from which any process can import them. A member has one draft at a time. */
export function stageFile(
  transfer: TransferContext,
  importer: Importer,
  file: { path: string; name: string },
): Promise<ImportRow> {
  return reading(async () => {
    const reader = createThread<FileCalls>(() => startWorker('modules/links/transfer/worker'))
    try {
      const older = importer.isOperator ? [] : await findDrafts(transfer.db.primary, importer.user.id)
      const draft = await stage(transfer, importer, file, reader)
      for (const each of older) await dropSlices(transfer, each)
      return draft
    } finally {
      await reader.close()
    }
  })
}
