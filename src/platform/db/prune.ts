import type { Database, Tx } from './database.ts'

const SLICE_ROWS = 500

/** Repeats a limited delete, each slice in its own transaction, until it finds less than a full slice. */
export async function deleteInSlices<Tables>(
  db: Database<Tables>,
  signal: AbortSignal,
  deleteUpTo: (tx: Tx<Tables>, limit: number) => Promise<number>,
): Promise<void> {
  while ((await db.transaction((tx) => deleteUpTo(tx, SLICE_ROWS))) >= SLICE_ROWS) signal.throwIfAborted()
}
