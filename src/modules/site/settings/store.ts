import { DEFAULT_SITE_NAME } from '../../../contracts/site.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { SiteTables } from '../tables.ts'
import type { SiteSettingsRow } from './tables.ts'

const DEFAULTS: SiteSettingsRow = {
  id: 1,
  name: DEFAULT_SITE_NAME,
  notice: '',
  notice_level: 'info',
  notice_until: null,
}

export async function findSettings(db: Sql<SiteTables>): Promise<SiteSettingsRow> {
  return (await db.selectFrom('site_settings').selectAll().executeTakeFirst()) ?? DEFAULTS
}

/** Holds the row until the transaction ends, and makes it if need be. */
export function holdSettings(db: Sql<SiteTables>): Promise<SiteSettingsRow> {
  return db
    .insertInto('site_settings')
    .values(DEFAULTS)
    .onConflict((c) => c.column('id').doUpdateSet({ id: 1 }))
    .returningAll()
    .executeTakeFirstOrThrow()
}

export async function updateSettings(db: Sql<SiteTables>, row: SiteSettingsRow): Promise<void> {
  await db.updateTable('site_settings').set(row).execute()
}
