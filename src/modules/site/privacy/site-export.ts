import { NotificationCategory } from '../../../contracts/notifications.ts'
import type { Database } from '../../../platform/db/database.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'
import type { User } from '../../accounts/index.ts'
import type { SiteParts } from '../parts.ts'
import type { SiteTables } from '../tables.ts'
import { jsonFile, listFile, walkPages } from './export-files.ts'
import { scanReports, selectOwnThreads, selectThreadMessages } from './site-store.ts'

export function exportSiteData({ primary: db }: Database<SiteTables>, site: SiteParts, user: User): ZipEntry[] {
  return [
    jsonFile('notification-settings.json', () => site.notifications.categories(user)),
    // By category, since the main list leaves out those that are muted.
    listFile('notifications.json', async function* () {
      for (const category of NotificationCategory.options) {
        yield* walkPages((query) => site.notifications.list(user, { ...query, category, status: 'all' }))
      }
    }),
    listFile(
      'messages.json',
      () => walkSlices((after) => selectOwnThreads(db, user.id, after, 1), idOf),
      (threads) =>
        Promise.all(
          threads.map(async ({ id, subject }) => ({
            subject,
            messages: (await selectThreadMessages(db, id)).map(({ author_id, ...message }) => ({
              is_mine: author_id === user.id,
              ...message,
            })),
          })),
        ),
    ),
    // Without what was reported, which is somebody else's.
    listFile(
      'reports.json',
      () => walkSlices((after) => scanReports(db, after), idOf),
      (rows) =>
        rows
          .filter((row) => row.reporter_id === user.id)
          .map(({ kind, reason, note, created_at }) => ({ kind, reason, note, created_at })),
    ),
  ]
}
