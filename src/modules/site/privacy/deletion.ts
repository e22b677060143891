import type { ModuleName } from '../../../contracts/site.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import { defineJob, type Job } from '../../../platform/jobs/job.ts'
import type { Platform } from '../../../platform/platform.ts'
import { type Accounts, pseudonymOf, type User } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'
import type { SiteTables } from '../tables.ts'
import type { DataHolder } from './holder.ts'
import { deleteErasure, findErasure, insertErasure, listErasures } from './store.ts'

export type Part = 'site' | ModuleName
export const PARTS: Part[] = ['site', 'judge', 'feed', 'links']

/** Who deletes an account. An app is nobody's account. */
export type Deleter = 'self' | 'app' | { admin: User; reason: string }

/** Long enough for requests, judgings and buffered clicks that were under way to have landed. */
export const LAST_PASS_DELAY_MS = HOUR_MS

export interface DeletionDeps {
  platform: Platform
  accounts: Accounts
  audit: Audit
  /** Of the modules that are on. */
  holders: Map<Part, DataHolder>
}

/** A module that is off has no handler, so its job waits. */
function eraseJob(part: Part): Job<{ userId: string; isLast: boolean }> {
  return defineJob(`${part}.erase-person`, { priority: 'high' })
}

export function handleErasures({ db: anyDb, jobs }: Platform, part: Part, erase: DataHolder['erase']): void {
  const db = anyDb.tables<SiteTables>()
  const job = eraseJob(part)
  jobs.handle(job, {
    async run({ userId, isLast }, { signal }) {
      const person = await findErasure(db.primary, part, userId)
      if (!person) return
      await erase(person, { signal, isLast })
      await db.transaction((tx) =>
        isLast
          ? deleteErasure(tx, part, userId)
          : jobs.enqueue(tx, job, { userId, isLast: true }, { delayMs: LAST_PASS_DELAY_MS, priority: 'low' }),
      )
    },
  })
}

/** The log names only former staff, whose entries would otherwise be nobody's deeds. */
function describeDeleted({ id, username, role }: User): string {
  return role === 'user' ? `@${pseudonymOf(id)}` : `@${pseudonymOf(id)} (${username})`
}

export function deleteAccount(
  { platform, accounts, audit, holders }: DeletionDeps,
  id: string,
  by: Deleter,
): Promise<void> {
  return platform.db.tables<SiteTables>().transaction(async (tx) => {
    const user = await accounts.closeAccount(tx, id)
    for (const part of PARTS) {
      if (by === 'self') await holders.get(part)?.requireFreeToLeave?.(tx, user)
      await insertErasure(tx, part, user)
      await holders.get(part)?.hide?.(tx, user)
      await platform.jobs.enqueue(tx, eraseJob(part), { userId: id, isLast: false })
    }
    const subject = describeDeleted(user)
    if (by === 'self') await audit.record(tx, user, 'site.delete_own_account', subject)
    else if (by === 'app') await audit.record(tx, undefined, 'site.delete_app_user', subject)
    else await audit.record(tx, by.admin, 'site.delete_account', subject, by.reason)
  })
}

/** Before requests arrive, for a module that was off when an account was deleted. */
export async function hideDeparted({ platform, holders }: DeletionDeps): Promise<void> {
  const db = platform.db.tables<SiteTables>()
  for (const [part, { hide }] of holders) {
    if (!hide) continue
    for await (const people of walkSlices((after) => listErasures(db.primary, part, after), idOf)) {
      for (const person of people) await db.transaction((tx) => hide(tx, person))
    }
  }
}
