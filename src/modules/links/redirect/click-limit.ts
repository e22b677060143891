import type { Database, Sql } from '../../../platform/db/database.ts'
import type { LinkRow, LinkTables } from '../tables.ts'
import type { Announcer } from './announce.ts'
import type { Decision } from './decision.ts'

/** Undefined when no click is left. The condition settles races, so there is no read first. */
function useClickIfLeft(db: Sql<LinkTables>, { shortKey, domain }: Decision): Promise<LinkRow | undefined> {
  return db
    .updateTable('links')
    .set((eb) => ({ used_clicks: eb('used_clicks', '+', 1) }))
    .where((eb) => eb.and({ short_key: shortKey, domain }))
    .where((eb) => eb.or([eb('max_clicks', 'is', null), eb('used_clicks', '<', eb.ref('max_clicks'))]))
    .returningAll()
    .executeTakeFirst()
}

/** False when the link is used up. Its last click tells the caches, so later visits cost no write. */
export function takeClick(db: Database<LinkTables>, announce: Announcer, link: Decision): Promise<boolean> {
  return db.transaction(async (tx) => {
    const row = await useClickIfLeft(tx, link)
    if (row && row.used_clicks === row.max_clicks) await announce.changed(tx, row)
    return row !== undefined
  })
}
