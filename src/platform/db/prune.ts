import { sql } from 'kysely'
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

/** Deletes the rows whose `column` is `value`. Among them, `key` must tell rows apart, or nearly. */
export function deleteAllOf<Tables, Table extends keyof Tables & string>(
  db: Database<Tables>,
  signal: AbortSignal,
  [table, column, key]: [Table, keyof Tables[Table] & string, keyof Tables[Table] & string],
  value: string,
): Promise<void> {
  return deleteInSlices(db, signal, async (tx, limit) => {
    const owned = sql`from ${sql.table(table)} where ${sql.ref(column)} = ${value}`
    const slice = sql`select ${sql.ref(key)} ${owned} limit ${limit}`
    return Number((await sql`delete ${owned} and ${sql.ref(key)} in (${slice})`.execute(tx)).numAffectedRows)
  })
}
