import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables } from '../tables.ts'
import { deleteOfUsers } from './store.ts'

type Db = Sql<AccountTables>

/** False for an admin, and for an account that is confined already. Of two who race, one wins. */
export async function confineIfFree(db: Db, id: string, to: string, untilMs: number, nowMs: number): Promise<boolean> {
  const result = await db
    .updateTable('users')
    .set({ confined_to: to, confined_until: untilMs })
    .where('id', '=', id)
    .where('role', '!=', 'admin')
    .where('confinement', 'is', null)
    .where((eb) => eb.or([eb('confined_until', 'is', null), eb('confined_until', '<=', nowMs)]))
    .executeTakeFirst()
  return result.numUpdatedRows > 0
}

export async function findEnds(db: Db, to: string, nowMs: number): Promise<Map<string, number>> {
  const users = db.selectFrom('users').select(['id', 'confined_until']).where('confined_to', '=', to)
  const rows = await users.where('confined_until', '>', nowMs).execute()
  return new Map(rows.map((row) => [row.id, Number(row.confined_until)]))
}

export async function setEnd(db: Db, to: string, ids: string[], untilMs: number): Promise<void> {
  const users = db.updateTable('users').set({ confined_until: untilMs })
  await users.where('confined_to', '=', to).where('id', 'in', ids).execute()
}

/** Without `ids`, all of that confinement. Returns whom it freed. */
export async function free(db: Db, to: string, ids?: string[]): Promise<string[]> {
  const users = db.updateTable('users').set({ confined_to: null, confined_until: null }).where('confined_to', '=', to)
  return (await (ids ? users.where('id', 'in', ids) : users).returning('id').execute()).map(({ id }) => id)
}

/** Only tidies up: what has ended means nothing already. Says how many it found. */
export async function forgetEnded(db: Db, nowMs: number, limit: number): Promise<number> {
  const ended = db.selectFrom('users').select('id').where('confined_to', '>', '').where('confined_until', '<=', nowMs)
  const rows = await db
    .updateTable('users')
    .set({ confined_to: null, confined_until: null })
    .where('id', 'in', ended.limit(limit))
    .where('confined_until', '<=', nowMs)
    .returning('id')
    .execute()
  const ids = rows.map(({ id }) => id)
  if (ids.length > 0) await deleteOfUsers(db, 'bindings', ids)
  return ids.length
}
