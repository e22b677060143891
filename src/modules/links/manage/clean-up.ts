import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { LinksContext } from '../context.ts'
import { findExpiredBy, type LinkUpdate } from '../store.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { updateLinks } from './write.ts'

const SLICE_LINKS = 20

const NO_DATA: LinkUpdate = { target: '', title: '', tags: '[]', variants: '[]', rules: '[]', password_hash: null }

export const eraseClicksJob = defineJob<Pick<LinkRow, 'id' | 'short_key'>[]>('links.erase-clicks', { priority: 'low' })

/** Later, since their last clicks may still be on the way. */
export async function eraseClicksLater({ jobs }: LinksContext, tx: AnyTx, rows: LinkRow[]): Promise<void> {
  const gone = rows.map(({ id, short_key }) => ({ id, short_key }))
  if (gone.length > 0) await jobs.enqueue(tx, eraseClicksJob, gone, { delayMs: MINUTE_MS })
}

/**
 * Drops all that their owners wrote, and their clicks. The keys stay taken, so that a printed link never leads somewhere
 * new. `isMeant` sees each row while the transaction holds it. For some dozens of links.
 */
export async function deleteLinks(
  links: LinksContext,
  tx: AnyTx,
  addresses: LinkAddress[],
  isMeant: (row: LinkRow) => boolean = () => true,
): Promise<LinkRow[]> {
  const dropped = { ...NO_DATA, deleted_at: links.clock.now() }
  const rows = await updateLinks(links, tx, addresses, (row) => (isMeant(row) ? dropped : undefined))
  await eraseClicksLater(links, tx, rows)
  return rows
}

export async function dropExpiredLinks(links: LinksContext, keptDays: number, signal: AbortSignal): Promise<void> {
  const limitMs = links.clock.now() - keptDays * DAY_MS
  // Its owner may have renewed it since it was found.
  const isDue = ({ expires_at }: LinkRow): boolean => expires_at !== null && expires_at <= limitMs
  for (;;) {
    signal.throwIfAborted()
    const due = await findExpiredBy(links.db.primary, limitMs, SLICE_LINKS)
    if (due.length === 0) return
    await links.db.transaction((tx) => deleteLinks(links, tx, due, isDue))
  }
}
