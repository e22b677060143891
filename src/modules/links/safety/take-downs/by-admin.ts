import { Refusal } from '../../../../contracts/errors.ts'
import type { User } from '../../../accounts/index.ts'
import type { LinkRow } from '../../tables.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { findByRefs, nameOf } from '../refs.ts'
import { clearanceOf } from './findings.ts'
import { findTakeDownsOf, putClearance, updateTakeDowns } from './store.ts'
import { restore, takeDown } from './take-down.ts'

async function requireByRef(tx: SafetyTx, ref: string): Promise<LinkRow> {
  const [link] = await findByRefs(tx.tables(), [ref])
  if (!link) throw new Refusal('link_not_found')
  return link
}

/** A link that is down already gets this reason, and then only an admin's choice of that very link restores it. */
export async function takeDownLink(
  safety: Safety,
  tx: SafetyTx,
  ref: string,
  admin: User,
  reason: string,
): Promise<void> {
  const link = await requireByRef(tx, ref)
  if (await takeDown(safety, tx, { admin }, { link, cause: 'admin', reason })) return
  await updateTakeDowns(tx, [link.id], { cause: 'admin', reason, swept_for: '' })
  await safety.audit.record(tx, admin, 'links.take_down', nameOf(link, safety.links.publicUrl()), reason)
}

/** Overruling a check keeps it from taking the link down again. */
export function restoreLink(safety: Safety, ref: string, admin: User): Promise<void> {
  return safety.db.transaction(async (tx) => {
    const link = await requireByRef(tx, ref)
    const [row] = await findTakeDownsOf(tx, [link.id])
    if (!row || !(await restore(safety, tx, { admin }, row, link))) return
    if (row.cause !== 'admin' || row.swept_for) await putClearance(tx, clearanceOf(link))
  })
}
