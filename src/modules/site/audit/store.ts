import { type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import type { AuditRow, SiteTables } from '../tables.ts'

type Db = Sql<SiteTables>

export async function insertEntry(db: Db, row: AuditRow): Promise<void> {
  await db.insertInto('audit_entries').values(row).execute()
}

export interface EntryFilter {
  /** Null for the entries without one. */
  actorId: string | null | undefined
  action: string | undefined
  module: string | undefined
  text: string | undefined
}

/** The ids from `first`, and below `before`. */
export interface IdRange {
  first: string
  before: string
}

/** The id of the oldest of the range's newest `size` entries. Undefined if it has fewer. */
export async function findWindowStart(db: Db, { first, before }: IdRange, size: number): Promise<string | undefined> {
  const ids = db.selectFrom('audit_entries').select('id').where('id', '>=', first).where('id', '<', before)
  return (
    await ids
      .orderBy('id', 'desc')
      .limit(1)
      .offset(size - 1)
      .executeTakeFirst()
  )?.id
}

export function findEntries(db: Db, range: IdRange, filter: EntryFilter, limit: number): Promise<AuditRow[]> {
  const { actorId, action, module, text } = filter
  let query = db.selectFrom('audit_entries').selectAll().where('id', '>=', range.first).where('id', '<', range.before)
  if (actorId !== undefined) query = query.where('actor_id', actorId === null ? 'is' : '=', actorId)
  if (action) query = query.where('action', '=', action)
  if (module) query = query.where('action', 'like', `${module}.%`)
  if (text) {
    // No folded copy is stored, so that whatever is erased from an entry is gone. One engine folds both sides.
    const words = sql`lower(subject || ' ' || reason)`
    query = query.where(sql<SqlBool>`replace(${words}, lower(${text}), '') <> ${words}`)
  }
  return query.orderBy('id', 'desc').limit(limit).execute()
}
