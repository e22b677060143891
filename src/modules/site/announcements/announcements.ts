import type { AnnouncementPreview, NewSiteAnnouncement, SiteAnnouncement } from '../../../contracts/announcements.ts'
import { type Page, type PageQuery, toTime, toTimeOrNull } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { isId } from '../../../platform/ids.ts'
import { badCursor, toPage } from '../../../platform/paging.ts'
import type { Platform } from '../../../platform/platform.ts'
import type { User } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'
import type { SiteTables } from '../tables.ts'
import {
  deleteAnnouncement,
  findAnnouncement,
  insertAnnouncement,
  type Place,
  selectAnnouncements,
  updateAnnouncement,
} from './store.ts'
import type { AnnouncementRow } from './tables.ts'

export interface Announcements {
  list(query: PageQuery): Promise<Page<SiteAnnouncement>>
  publish(admin: User, announcement: NewSiteAnnouncement): Promise<SiteAnnouncement>
  replace(admin: User, id: string, announcement: NewSiteAnnouncement): Promise<SiteAnnouncement>
  remove(admin: User, id: string): Promise<void>
}

/** The parser loads with its first use, which most processes never see. */
export async function previewAnnouncement(text: string): Promise<AnnouncementPreview> {
  return { html: (await import('./render.ts')).renderAnnouncement(text) }
}

async function toContent({
  title,
  text,
  is_pinned,
}: NewSiteAnnouncement): Promise<Pick<AnnouncementRow, 'title' | 'text' | 'html' | 'is_pinned'>> {
  return { title, text, ...(await previewAnnouncement(text)), is_pinned: is_pinned ? 1 : 0 }
}

function toAnnouncement(row: AnnouncementRow): SiteAnnouncement {
  return {
    ...row,
    is_pinned: row.is_pinned === 1,
    created_at: toTime(row.created_at),
    edited_at: toTimeOrNull(row.edited_at),
  }
}

function placeOf(cursor: string): Place {
  const id = cursor.slice(1)
  if (!/^[01]/.test(cursor) || !isId(id)) throw badCursor()
  return { is_pinned: cursor.startsWith('1') ? 1 : 0, id }
}

function required(row: AnnouncementRow | undefined): AnnouncementRow {
  if (!row) throw new Refusal('not_found', 'No such announcement')
  return row
}

export function createAnnouncements({ db: database, clock, newId }: Platform, audit: Audit): Announcements {
  const db = database.tables<SiteTables>()
  return {
    async list({ cursor, limit }) {
      const rows = await selectAnnouncements(db.primary, cursor ? placeOf(cursor) : undefined, limit + 1)
      return toPage(rows, limit, (row) => `${row.is_pinned}${row.id}`, toAnnouncement)
    },
    async publish(admin, announcement) {
      const row = { ...(await toContent(announcement)), id: newId(), created_at: clock.now(), edited_at: null }
      await db.transaction(async (tx) => {
        await insertAnnouncement(tx, row)
        await audit.record(tx, admin, 'site.announce', row.title)
      })
      return toAnnouncement(row)
    },
    async replace(admin, id, announcement) {
      const content = await toContent(announcement)
      return db.transaction(async (tx) => {
        const old = required(await findAnnouncement(tx, id))
        const edited_at = old.title === content.title && old.text === content.text ? old.edited_at : clock.now()
        const row = required(await updateAnnouncement(tx, id, { ...content, edited_at }))
        await audit.record(tx, admin, 'site.edit_announcement', row.title)
        return toAnnouncement(row)
      })
    },
    remove: (admin, id) =>
      db.transaction(async (tx) => {
        const { title } = required(await deleteAnnouncement(tx, id))
        await audit.record(tx, admin, 'site.delete_announcement', title)
      }),
  }
}
