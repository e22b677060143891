import { createAudit } from '../modules/site/index.ts'
import type { Clock } from '../platform/clock.ts'
import type { AnyTx } from '../platform/db/database.ts'
import { createIdMaker } from '../platform/ids.ts'

/** Writes an audit entry for a command that opens no app, since that would migrate the data. It has no actor. */
export function recordWithoutApp(tx: AnyTx, clock: Clock, action: string, subject: string): Promise<void> {
  const makeId = createIdMaker()
  return createAudit({ clock, newId: () => makeId(clock.now()) }).record(tx, undefined, action, subject)
}
