import type { Platform } from '../../platform/platform.ts'
import type { Directory } from '../accounts/index.ts'
import { type Announcements, createAnnouncements } from './announcements/announcements.ts'
import { type AuditLog, createAuditLog } from './audit/audit.ts'
import type { Live } from './live.ts'
import { createMessages, type Messages } from './messages/messages.ts'
import { createInbox, type Inbox } from './notifications/notifications.ts'
import { createReportQueue, type ReportQueue } from './reports/reports.ts'
import { scheduleRetention } from './retention.ts'
import { createSiteProfile, type SiteProfile } from './settings/settings.ts'

/** Always on. Modules register with them. */
export interface SiteParts {
  notifications: Inbox
  reports: ReportQueue
  audit: AuditLog
  messages: Messages
  announcements: Announcements
  profile: SiteProfile
}

export function createSiteParts(platform: Platform, directory: Directory, live: Live): SiteParts {
  const notifications = createInbox(platform, directory, live)
  const audit = createAuditLog(platform, directory)
  scheduleRetention(platform)
  return {
    notifications,
    audit,
    profile: createSiteProfile(platform, audit),
    messages: createMessages(platform, directory, notifications),
    announcements: createAnnouncements(platform, audit),
    reports: createReportQueue(platform, directory, notifications, audit),
  }
}
