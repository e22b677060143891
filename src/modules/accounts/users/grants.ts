import type { ServiceKeyDoubt } from '../../../contracts/feed/service.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { deleteUnusedServiceKeys, doubtServiceKeys } from '../apps/store.ts'
import type { AccountsContext } from '../context.ts'
import { deleteInvitationsFrom } from '../invitations/store.ts'
import { deleteHandedLinks } from '../mail/store.ts'
import type { AccountTables, UserRow } from '../tables.ts'
import { serviceKeyDoubted } from './events.ts'

/**
 * Ends the ways in that an admin made for others, through which a thief or a removed admin could come back. An app
 * may rest on a service key that is in use, so that one is only marked, and the admins are told.
 */
export async function withdrawGrants(
  { audit, jobs }: AccountsContext,
  tx: Tx<AccountTables>,
  { id, username }: Pick<UserRow, 'id' | 'username'>,
  doubt: ServiceKeyDoubt,
): Promise<void> {
  if (await deleteInvitationsFrom(tx, id)) await audit.record(tx, undefined, 'site.end_invitations', `@${username}`)
  if (await deleteHandedLinks(tx, 'issued_by', id))
    await audit.record(tx, undefined, 'site.end_reset_links', `@${username}`)
  for (const { name, prefix } of await deleteUnusedServiceKeys(tx, id))
    await audit.record(tx, undefined, 'site.end_unused_service_key', `${name} (${prefix}…)`)
  for (const key of await doubtServiceKeys(tx, id, doubt))
    await jobs.emit(tx, serviceKeyDoubted, { id: key.id, name: key.name })
}
