import { deleteAllOf } from '../../../platform/db/prune.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { Directory } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import { deleteLinksOfDomain } from '../domains/domain-links.ts'
import {
  deleteColleague,
  deleteDomain,
  findColleagues,
  findDomain,
  findDomains,
  insertFormerHost,
} from '../domains/store.ts'
import type { DomainRow, DomainTables } from '../domains/tables.ts'
import { walkLinks } from '../lists/walk.ts'
import { deleteLinks } from '../manage/clean-up.ts'
import { updateLinks } from '../manage/write.ts'
import { deleteImport } from '../transfer/store.ts'
import { type OwnerTables, passDomain, selectImports } from './store.ts'

const SLICE_ROWS = 20

/** A link on somebody else's domain passes to them, as it does when a colleague leaves. Every key stays taken. */
async function eraseOwnLinks(links: LinksContext, userId: string, signal: AbortSignal): Promise<void> {
  for await (const rows of walkLinks(links, { listId: userId }, SLICE_ROWS)) {
    signal.throwIfAborted()
    await links.db.transaction(async (tx) => {
      for (const domain of new Set(rows.map((row) => row.domain))) {
        const onDomain = rows.filter((row) => row.domain === domain)
        const heirId = (await findDomain(tx.tables(), 'domain', domain))?.owner_id ?? userId
        if (heirId === userId) await deleteLinks(links, tx, onDomain, (row) => row.owner_id === userId)
        else await updateLinks(links, tx, onDomain, { owner_id: heirId })
      }
    })
  }
}

/** A shared domain passes to a colleague, since their links are on it, but never to a suspended or deleted one. */
async function giveUp(
  links: LinksContext,
  directory: Directory,
  { id, host, domain, verified_host }: DomainRow,
): Promise<void> {
  const colleagues = await findColleagues(links.db.tables<DomainTables>().primary, [id])
  const users = await directory.load(colleagues.map((row) => row.user_id))
  return links.domains.change(host, async (tx) => {
    const heir = (await findColleagues(tx, [id])).find((row) => users.get(row.user_id)?.isSuspended === false)
    if (heir) {
      await deleteColleague(tx, heir)
      return passDomain(tx.tables(), id, heir.user_id)
    }
    await deleteDomain(tx, id)
    if (verified_host) await insertFormerHost(tx, host)
    await links.jobs.enqueue(tx, deleteLinksOfDomain, { domain, before: links.newId() })
  })
}

export async function eraseLinksData(
  links: LinksContext,
  directory: Directory,
  userId: string,
  signal: AbortSignal,
): Promise<void> {
  const db = links.db.tables<OwnerTables>()
  await eraseOwnLinks(links, userId, signal)
  await deleteAllOf(db, signal, ['link_domain_colleagues', 'user_id', 'domain_id'], userId)
  for (;;) {
    const [domain] = await findDomains(links.db.tables<DomainTables>().primary, { ownerId: userId, limit: 1 })
    if (!domain) break
    await giveUp(links, directory, domain)
  }
  for await (const imports of walkSlices((after) => selectImports(db.primary, userId, after), idOf, signal)) {
    for (const { id } of imports) {
      await deleteAllOf(db, signal, ['link_import_slices', 'import_id', 'position'], id)
      await db.transaction((tx) => deleteImport(tx.tables(), id))
    }
  }
  await deleteAllOf(db, signal, ['link_plans', 'user_id', 'user_id'], userId)
  await deleteAllOf(links.clickDb, signal, ['click_periods', 'subject_id', 'start_at'], userId)
}
