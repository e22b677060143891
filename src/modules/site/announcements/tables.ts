import type { Migration } from '../../../platform/db/migrations.ts'

export interface AnnouncementRow {
  id: string
  title: string
  text: string
  /** Rendered on writing, so that a guest's visit to the home page parses nothing. */
  html: string
  is_pinned: 0 | 1
  created_at: number
  edited_at: number | null
}

export const announcementsMigration: Migration = {
  name: 'site announcements',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('site_announcements')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('text', 'text', (c) => c.notNull())
      .addColumn('html', 'text', (c) => c.notNull())
      .addColumn('is_pinned', 'smallint', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('edited_at', 'bigint')
      .execute()
    await schema.createIndex('site_announcements_order').on('site_announcements').columns(['is_pinned', 'id']).execute()
  },
}
