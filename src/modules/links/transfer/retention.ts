import type { TransferContext } from './context.ts'
import { deleteImport, deleteSlicesBelow, findOutdated, updateImport } from './store.ts'
import type { ImportRow } from './tables.ts'

const SLICES_AT_ONCE = 20

/** Drops the file and the report, unless the import has moved on. Its row stays only if it brought links. */
export async function dropSlices({ db }: TransferContext, row: ImportRow): Promise<void> {
  const unchanged = { id: row.id, states: [row.state] }
  // From here nothing starts or undoes it, and the clean-up finishes this if the process dies.
  if (!(await db.transaction((tx) => updateImport(tx, unchanged, { kept_until: 0 })))) return
  for (let first = 0; first < row.slice_count; first += SLICES_AT_ONCE) {
    await db.transaction((tx) => deleteSlicesBelow(tx, row.id, first + SLICES_AT_ONCE))
  }
  const broughtLinks = row.state !== 'undone' && row.imported + row.changed > 0
  await db.transaction(async (tx) => {
    if (broughtLinks) await updateImport(tx, unchanged, { is_kept: 0, kept_until: row.kept_until })
    else await deleteImport(tx, row.id)
  })
}

export async function pruneImports(transfer: TransferContext, signal: AbortSignal): Promise<void> {
  for (;;) {
    const outdated = await findOutdated(transfer.db.primary, transfer.links.clock.now())
    if (!outdated) return
    await dropSlices(transfer, outdated)
    signal.throwIfAborted()
  }
}
