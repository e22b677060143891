import { toTime, toTimeOrNull } from '../../../contracts/common.ts'
import type { Link, LinkStats } from '../../../contracts/links/links.ts'
import type { ClickTotalRow } from '../clicks/tables.ts'
import { hostOf, shortUrl } from '../domains/names.ts'
import { hasExpired } from '../redirect/decision.ts'
import type { LinkRow } from '../tables.ts'

export function toLink(row: LinkRow, publicUrl: string, nowMs: number): Link {
  const unlessDisabled = hasExpired(row.expires_at, nowMs) ? 'expired' : 'active'
  return {
    short_url: shortUrl(row, publicUrl),
    short_key: row.short_key,
    domain: hostOf(row.domain, publicUrl),
    original_url: row.target,
    title: row.title,
    status: row.is_active ? unlessDisabled : 'disabled',
    is_active: row.is_active === 1,
    forward_query: row.forward_query === 1,
    created_at: toTime(row.created_at),
    expires_at: toTimeOrNull(row.expires_at),
  }
}

export function withClicks(link: Link, total: ClickTotalRow | undefined): LinkStats {
  return {
    ...link,
    click_count: total?.people ?? 0,
    bot_count: total?.bots ?? 0,
    last_clicked_at: toTimeOrNull(total?.last_person_at || null),
  }
}
