import { sql } from 'kysely'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Database } from '../../../platform/db/database.ts'
import { deleteChangesUpTo, findChangesUpTo } from './store.ts'
import type { ChangeTables } from './tables.ts'

/** A replica that lags no more than this lacks only changes that are still in the log. */
export const MAX_REPLICA_LAG_MS = 5 * MINUTE_MS
/** Also far longer than a load may take and still fill the shared cache. */
const KEEP_CHANGES_MS = 2 * MAX_REPLICA_LAG_MS

/**
 * Once a change has left the log, any copy of its links is trusted again. So it leaves only after they have left the
 * shared cache, and stays for as long as that is away.
 */
export async function sweepChanges(
  db: Database<ChangeTables>,
  unshare: (name: string) => Promise<void>,
  signal: AbortSignal,
  keepMs: number = KEEP_CHANGES_MS,
): Promise<void> {
  for (;;) {
    signal.throwIfAborted()
    const changes = await findChangesUpTo(db.primary, sql<number>`${db.nowMs} - ${keepMs}`)
    const last = changes.at(-1)
    if (!last) return
    for (const { names } of changes) await Promise.all(names.map(unshare))
    await db.transaction((tx) => deleteChangesUpTo(tx, last.revision))
  }
}
