import type { NoticeLevel } from '../../../contracts/site.ts'
import type { Migration } from '../../../platform/db/migrations.ts'

/** At most one row, made by the first change. */
export interface SiteSettingsRow {
  id: 1
  name: string
  /** Empty for none. */
  notice: string
  notice_level: NoticeLevel
  notice_until: number | null
}

export const siteSettingsMigration: Migration = {
  name: 'site settings',
  oldestVersion: '0.1.0',
  async up({ schema }) {
    await schema
      .createTable('site_settings')
      .addColumn('id', 'smallint', (c) => c.primaryKey().notNull())
      .addColumn('name', 'text', (c) => c.notNull())
      .addColumn('notice', 'text', (c) => c.notNull())
      .addColumn('notice_level', 'text', (c) => c.notNull())
      .addColumn('notice_until', 'bigint')
      .execute()
  },
}
