import { toTime, toTimeOrNull } from '../../../contracts/common.ts'
import type { Link, LinkStats } from '../../../contracts/links/links.ts'
import { findTotals } from '../clicks/store.ts'
import type { LinksContext } from '../context.ts'
import { hostOf, shortUrl } from '../domains/names.ts'
import type { LinkRow } from '../tables.ts'
import { rulesOf, statusOf, tagsOf, variantsOf } from './row.ts'

export function toLink(row: LinkRow, publicUrl: string, nowMs: number): Link {
  return {
    short_url: shortUrl(row, publicUrl),
    short_key: row.short_key,
    domain: hostOf(row.domain, publicUrl),
    original_url: row.target,
    title: row.title,
    tags: tagsOf(row),
    status: statusOf(row, nowMs),
    is_active: row.is_active === 1,
    forward_query: row.forward_query === 1,
    count_clicks: row.counts_clicks === 1,
    force_preview: row.forces_preview === 1,
    has_password: row.password_hash !== null,
    max_clicks: row.max_clicks,
    used_clicks: row.used_clicks,
    variants: variantsOf(row),
    rules: rulesOf(row),
    created_at: toTime(row.created_at),
    starts_at: toTimeOrNull(row.starts_at),
    expires_at: toTimeOrNull(row.expires_at),
  }
}

export async function withStats({ clickDb, clock, publicUrl }: LinksContext, rows: LinkRow[]): Promise<LinkStats[]> {
  const keys = rows.map((row) => row.short_key)
  const totals = new Map((await findTotals(clickDb.fresh, keys)).map((total) => [total.link_id, total]))
  return rows.map((row) => {
    const total = totals.get(row.id)
    return {
      ...toLink(row, publicUrl(), clock.now()),
      click_count: (total?.people ?? 0) + row.imported_clicks,
      bot_count: total?.bots ?? 0,
      last_clicked_at: toTimeOrNull(total?.last_person_at || null),
    }
  })
}
