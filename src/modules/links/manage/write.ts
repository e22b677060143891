import type { AnyTx } from '../../../platform/db/database.ts'
import type { LinksContext } from '../context.ts'
import { relist } from '../lists/relist.ts'
import { deleteLinkRows, insertLinksIfFree, type LinkUpdate, updateLinkRow } from '../store.ts'
import type { LinkAddress, LinkRow, LinkTables } from '../tables.ts'

type Writer = Pick<LinksContext, 'announce'>

/** Returns those whose key was free. For up to a few hundred rows. */
export async function insertLinks({ announce }: Writer, tx: AnyTx, rows: LinkRow[]): Promise<LinkRow[]> {
  if (rows.length === 0) return []
  const db = tx.tables<LinkTables>()
  const ids = await insertLinksIfFree(db, rows)
  const inserted = rows.filter((row) => ids.has(row.id))
  await relist(db, [], inserted)
  await announce.created(tx, ...inserted)
  return inserted
}

/** A function is given the row while the transaction holds it, and returns undefined to leave it alone. */
type Edit = LinkUpdate | ((row: LinkRow) => LinkUpdate | undefined)

/** Returns those that were changed, and passes over unknown and deleted ones. For some dozens of links. */
export async function updateLinks(
  { announce }: Writer,
  tx: AnyTx,
  addresses: LinkAddress[],
  edit: Edit,
): Promise<LinkRow[]> {
  const db = tx.tables<LinkTables>()
  const [before, after]: [LinkRow[], LinkRow[]] = [[], []]
  for (const address of addresses) {
    const held = await updateLinkRow(db, address, {})
    const update = held && (typeof edit === 'function' ? edit(held) : edit)
    const changed = update && (await updateLinkRow(db, address, update))
    if (!held || !changed) continue
    before.push(held)
    after.push(changed)
  }
  await relist(db, before, after)
  await announce.changed(tx, ...after)
  return after
}

export async function updateLink(
  links: Writer,
  tx: AnyTx,
  address: LinkAddress,
  edit: Edit,
): Promise<LinkRow | undefined> {
  return (await updateLinks(links, tx, [address], edit))[0]
}

/** Removes links wholly, which frees their keys, and returns them. One that was taken down stays. */
export async function eraseLinks(
  { announce }: Writer,
  tx: AnyTx,
  rows: Pick<LinkRow, 'id' | 'short_key'>[],
): Promise<LinkRow[]> {
  if (rows.length === 0) return []
  const db = tx.tables<LinkTables>()
  const erased = await deleteLinkRows(db, rows)
  await relist(db, erased, [])
  await announce.changed(tx, ...erased)
  return erased
}
