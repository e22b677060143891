import { toTimeOrNull } from '../../../contracts/common.ts'
import { invalidFields } from '../../../contracts/errors.ts'
import { DEFAULT_SITE_NAME, type SiteSettings, type SiteSettingsChange } from '../../../contracts/site.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import type { User } from '../../accounts/index.ts'
import type { Audit } from '../audit/audit.ts'
import type { SiteTables } from '../tables.ts'
import { findSettings, holdSettings, updateSettings } from './store.ts'
import type { SiteSettingsRow } from './tables.ts'

export interface SiteProfile {
  /** A notice whose time is over is none. */
  read(): Promise<SiteSettings>
  change(admin: User, change: SiteSettingsChange): Promise<SiteSettings>
  /** For pages that must be served while the database is away. It follows `read` and every change. */
  lastKnownName(): string
}

type NoticeColumns = Omit<SiteSettingsRow, 'id' | 'name'>

const renamed = defineChannel<string>('site.renamed')

function present({ name, notice, notice_level, notice_until }: SiteSettingsRow, nowMs: number): SiteSettings {
  const isShown = notice !== '' && (notice_until === null || notice_until > nowMs)
  return { name, notice: isShown ? { text: notice, level: notice_level, until: toTimeOrNull(notice_until) } : null }
}

function noticeColumns(notice: SiteSettings['notice'], nowMs: number): NoticeColumns {
  if (!notice) return { notice: '', notice_level: 'info', notice_until: null }
  const until = notice.until === null ? null : Date.parse(notice.until)
  if (until !== null && until <= nowMs) {
    throw invalidFields({ field: 'notice.until', code: 'notice_over', message: 'Give a time in the future' })
  }
  return { notice: notice.text, notice_level: notice.level, notice_until: until }
}

export function createSiteProfile(platform: Platform, audit: Audit): SiteProfile {
  const { clock, pubsub } = platform
  const db = platform.db.tables<SiteTables>()
  let knownName: string = DEFAULT_SITE_NAME
  let askedAtMs = Number.NEGATIVE_INFINITY
  let renames = 0
  pubsub.subscribe(renamed, (name) => {
    knownName = name
    renames++
  })

  async function read(): Promise<SiteSettings> {
    const renamesBefore = renames
    askedAtMs = clock.now()
    const row = await findSettings(db.primary)
    if (renames === renamesBefore) knownName = row.name
    return present(row, clock.now())
  }

  return {
    read,
    lastKnownName() {
      // Makes up for a lost broadcast. If this fails too, the old name serves for another minute.
      if (clock.now() - askedAtMs > MINUTE_MS) read().catch(() => {})
      return knownName
    },
    change: (admin, { name, notice }) =>
      db.transaction(async (tx) => {
        const now = clock.now()
        const held = await holdSettings(tx)
        const row = { ...held, name: name ?? held.name, ...(notice !== undefined && noticeColumns(notice, now)) }
        await updateSettings(tx, row)
        const [before, after] = [present(held, now), present(row, now)]
        if (before.name !== after.name) {
          await audit.record(tx, admin, 'site.rename', `${before.name} → ${after.name}`)
          await pubsub.publishOnCommit(tx, renamed, after.name)
        }
        if (JSON.stringify(before.notice) !== JSON.stringify(after.notice)) {
          await audit.record(
            tx,
            admin,
            after.notice ? 'site.set_notice' : 'site.clear_notice',
            row.notice || held.notice,
          )
        }
        return after
      }),
  }
}
