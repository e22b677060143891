import type { NotificationCategory } from '../../contracts/notifications.ts'
import type { ReportReason, ReportStatus } from '../../contracts/reports.ts'
import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'
import type { ModuleSchema } from '../../platform/platform.ts'
import { type AnnouncementRow, announcementsMigration } from './announcements/tables.ts'
import { type MessageRow, messagesMigration, type ThreadRow } from './messages/tables.ts'
import { type ErasureRow, erasuresMigration } from './privacy/tables.ts'
import { type SiteSettingsRow, siteSettingsMigration } from './settings/tables.ts'

export interface NotificationRow {
  id: string
  user_id: string
  kind: string
  /** JSON. */
  named_values: string
  path: string
  sender_id: string | null
  /** For its module's screen. */
  about: string | null
  /** A user has at most one notification with each. */
  occasion: string
  is_read: 0 | 1
  created_at: number
}

export interface ReportRow {
  id: string
  kind: string
  subject: string
  evidence: string
  /** Whose thing it is, so that the evidence goes with their account. */
  owner_id?: string | null
  reason: ReportReason
  note: string
  reporter_id: string | null
  /** The account, or a keyed hash of a guest's address. Null once closed, so that they can report it anew. */
  reporter_key: string | null
  status: ReportStatus
  created_at: number
}

export interface AuditRow {
  id: string
  actor_id: string | null
  action: string
  subject: string
  reason: string
  created_at: number
}

export interface SiteTables {
  notifications: NotificationRow
  notification_mutes: { user_id: string; category: NotificationCategory }
  reports: ReportRow
  erasures: ErasureRow
  audit_entries: AuditRow
  staff_threads: ThreadRow
  staff_messages: MessageRow
  site_announcements: AnnouncementRow
  site_settings: SiteSettingsRow
}

const placements: Placements<SiteTables> = {
  notifications: 'unsharded',
  notification_mutes: 'unsharded',
  reports: 'unsharded',
  erasures: 'unsharded',
  audit_entries: 'unsharded',
  staff_threads: 'unsharded',
  staff_messages: 'unsharded',
  site_announcements: 'unsharded',
  site_settings: 'unsharded',
}

const moderation: Migration = {
  name: 'notifications, reports and audit',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    const table = (name: string) =>
      schema
        .createTable(name)
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
    await table('notifications')
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('named_values', 'text', (c) => c.notNull())
      .addColumn('path', 'text', (c) => c.notNull())
      .addColumn('sender_id', key)
      .addColumn('about', 'text')
      .addColumn('occasion', key, (c) => c.notNull())
      .addColumn('is_read', 'smallint', (c) => c.notNull())
      .addUniqueConstraint('notifications_once', ['user_id', 'occasion'])
      .execute()
    await schema.createIndex('notifications_by_user').on('notifications').columns(['user_id', 'id']).execute()
    await schema.createIndex('notifications_unread').on('notifications').columns(['user_id', 'is_read', 'id']).execute()
    await schema.createIndex('notifications_by_sender').on('notifications').column('sender_id').execute()
    await schema
      .createTable('notification_mutes')
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('category', key, (c) => c.notNull())
      .addPrimaryKeyConstraint('notification_mutes_key', ['user_id', 'category'])
      .execute()
    await table('reports')
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('subject', key, (c) => c.notNull())
      .addColumn('evidence', 'text', (c) => c.notNull())
      .addColumn('reason', 'text', (c) => c.notNull())
      .addColumn('note', 'text', (c) => c.notNull())
      .addColumn('reporter_id', key)
      .addColumn('reporter_key', key)
      .addColumn('status', key, (c) => c.notNull())
      .addUniqueConstraint('reports_once', ['kind', 'subject', 'reporter_key'])
      .execute()
    await schema.createIndex('reports_by_status').on('reports').columns(['status', 'id']).execute()
    await table('audit_entries')
      .addColumn('actor_id', key)
      .addColumn('action', key, (c) => c.notNull())
      .addColumn('subject', 'text', (c) => c.notNull())
      .addColumn('reason', 'text', (c) => c.notNull())
      .execute()
  },
}

export const siteSchema: ModuleSchema = {
  name: 'site',
  migrations: [moderation, messagesMigration, announcementsMigration, erasuresMigration, siteSettingsMigration],
  placements,
}
