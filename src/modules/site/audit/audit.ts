import type { AuditEntry, AuditQuery } from '../../../contracts/audit.ts'
import { type Page, toTime } from '../../../contracts/common.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { Directory, User } from '../../accounts/index.ts'
import { loadPeople } from '../people.ts'
import type { SiteTables } from '../tables.ts'
import { searchEntries } from './search.ts'
import { insertEntry } from './store.ts'

export interface Audit {
  /** In the transaction of the deed. An action begins with its module, and the server itself is no actor. */
  record(tx: AnyTx, actor: User | undefined, action: string, subject: string, reason?: string): Promise<void>
}

export interface AuditLog extends Audit {
  list(query: AuditQuery): Promise<Page<AuditEntry>>
}

export function createAudit({ clock, newId }: Pick<Platform, 'clock' | 'newId'>): Audit {
  return {
    record: (tx, actor, action, subject, reason = '') =>
      insertEntry(tx.tables(), {
        id: newId(),
        actor_id: actor?.id ?? null,
        action,
        subject,
        reason,
        created_at: clock.now(),
      }),
  }
}

export function createAuditLog(platform: Platform, directory: Directory): AuditLog {
  const { db } = platform
  return {
    ...createAudit(platform),
    async list(query) {
      const page = await searchEntries(db.tables<SiteTables>().primary, directory, query)
      const personOf = await loadPeople(
        directory,
        page.items.map((row) => row.actor_id),
      )
      const items = page.items.map((row) => ({
        ...row,
        actor: personOf(row.actor_id),
        created_at: toTime(row.created_at),
      }))
      return { ...page, items }
    },
  }
}
