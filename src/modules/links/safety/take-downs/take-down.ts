import type { User } from '../../../accounts/index.ts'
import { targetsOf } from '../../manage/row.ts'
import { updateLink } from '../../manage/write.ts'
import { ANONYMOUS, type LinkRow } from '../../tables.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { nameOf, OWNER_PAGE, searchFor, subjectOf } from '../refs.ts'
import { LINK_REPORT } from '../reporting.ts'
import type { SweepRow, TakeDownRow } from '../tables.ts'
import { deleteTakeDown, insertTakeDown } from './store.ts'

/** Who acts. Empty for one of the server's own checks. */
export interface Agent {
  admin?: User
  sweep?: SweepRow
}

export interface Charge extends Pick<TakeDownRow, 'cause' | 'reason'> {
  link: LinkRow
  /** The target that is at fault, unless the link itself is. */
  url?: string
}

/** An owner hears of a sweep once. An admin's sweep is one entry in the audit log, made when it starts. */
async function tell(
  safety: Safety,
  tx: SafetyTx,
  { admin, sweep }: Agent,
  link: LinkRow,
  event: 'takenDown' | 'restored',
  reason = '',
): Promise<void> {
  const name = nameOf(link, safety.links.publicUrl())
  const owners = link.owner_id === ANONYMOUS ? [] : [link.owner_id]
  const notice = { values: { link: name }, path: searchFor(OWNER_PAGE, link.short_key), occasion: sweep?.id }
  await safety.notify[event][sweep ? 'many' : 'one'](tx, owners, notice)
  if (sweep && sweep.scope !== 'all') return
  await safety.audit.record(tx, admin, event === 'restored' ? 'links.restore' : 'links.take_down', name, reason)
}

/** The link was judged outside the transaction. It may have been corrected since, or its key may be another's. */
function stillHolds({ link, url }: Charge, held: LinkRow): boolean {
  return held.id === link.id && held.taken_down_at === null && (url === undefined || targetsOf(held).includes(url))
}

/** False when the link was down already, or the charge is out of date. Every cache drops it on commit. */
export async function takeDown(safety: Safety, tx: SafetyTx, agent: Agent, charge: Charge): Promise<boolean> {
  const { links } = safety
  const { link, cause, reason } = charge
  const { short_key, domain } = link
  const [nowMs, swept_for] = [links.clock.now(), agent.sweep?.subject ?? '']
  const row = { id: links.newId(), link_id: link.id, short_key, domain, cause, reason, swept_for, confirmed_at: nowMs }
  const down = await updateLink(links, tx.tables(), link, (held) =>
    stillHolds(charge, held) ? { taken_down_at: nowMs } : undefined,
  )
  if (!down) return false
  await insertTakeDown(tx, row)
  await safety.reports.settle(tx, LINK_REPORT, [subjectOf(link)])
  await tell(safety, tx, agent, down, 'takenDown', cause === 'admin' ? reason : `${cause}: ${reason}`)
  return true
}

/** False when the take-down has changed meanwhile, or its link is gone. */
export async function restore(
  safety: Safety,
  tx: SafetyTx,
  agent: Agent,
  row: TakeDownRow,
  link: LinkRow | undefined,
): Promise<boolean> {
  if (!(await deleteTakeDown(tx, row)) || !link) return false
  await updateLink(safety.links, tx.tables(), link, { taken_down_at: null })
  await tell(safety, tx, agent, link, 'restored')
  return true
}
