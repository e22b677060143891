import type {
  LinkReport,
  OverallReport,
  OverallReportQuery,
  RangeQuery,
  Report,
} from '../../../contracts/links/stats.ts'
import type { Variant } from '../../../contracts/links/targets.ts'
import type { User } from '../../accounts/index.ts'
import { linkValue } from '../clicks/tally.ts'
import type { LinksContext } from '../context.ts'
import { hostOf, shortUrl } from '../domains/names.ts'
import { walkLinks } from '../lists/walk.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkRow } from '../tables.ts'
import { sumImportedClicks } from '../transfer/store.ts'
import { timelineOf } from './calendar.ts'
import { type Gathering, startGathering } from './gathering.ts'
import { rawMonths } from './raw-clicks.ts'
import { findFirstQuarter } from './store.ts'

const MAX_TAGGED_LINKS = 50_000

async function begin({ clickDb, clock }: LinksContext, subjectId: string, query: RangeQuery): Promise<Gathering> {
  const nowMs = clock.now()
  const firstClickMs = query.period === 'all' ? await findFirstQuarter(clickDb.fresh, subjectId) : undefined
  return startGathering(clickDb.fresh, timelineOf(query, nowMs, firstClickMs ?? nowMs))
}

function toReport({ clicks }: LinksContext, gathering: Gathering, imported_clicks: number): Report {
  return { ...gathering.figures(), imported_clicks, knows_countries: clicks.visitors.knowsCountries }
}

function variantsOf(link: LinkRow, gathering: Gathering): LinkReport['variants'] {
  const current: Variant[] = JSON.parse(link.variants)
  const clicks = new Map(gathering.top('variant'))
  const removed = [...clicks.keys()].filter((id) => !current.some((variant) => variant.id === id))
  return [...current, ...removed.map((id) => ({ id, url: null, weight: 0 }))].map((variant) => ({
    ...variant,
    clicks: clicks.get(variant.id) ?? 0,
  }))
}

export async function reportOnLink(links: LinksContext, link: LinkRow, query: RangeQuery): Promise<LinkReport> {
  const gathering = await begin(links, link.id, query)
  await gathering.add([link.id])
  return {
    ...toReport(links, gathering, link.imported_clicks),
    variants: variantsOf(link, gathering),
    raw_months: await rawMonths(links, link),
  }
}

/** Without those that were deleted. */
async function topLinks({ db, publicUrl }: LinksContext, gathering: Gathering): Promise<OverallReport['links']> {
  const top = gathering.top('link')
  const rows = await findLinksByKeys(
    db.primary,
    top.map(([value]) => value.slice(value.indexOf(' ') + 1)),
  )
  const byValue = new Map(rows.map((row) => [linkValue(row.id, row.short_key), row]))
  return top.flatMap(([value, clicks]) => {
    const row = byValue.get(value)
    if (row?.deleted_at !== null) return []
    const { short_key, title } = row
    return { short_url: shortUrl(row, publicUrl()), short_key, domain: hostOf(row.domain, publicUrl()), title, clicks }
  })
}

/** An account has periods of its own. A tag has none, since links gain and lose it: theirs are added up. */
export async function reportOverall(
  links: LinksContext,
  user: User,
  query: OverallReportQuery,
  maxLinks: number = MAX_TAGGED_LINKS,
): Promise<OverallReport> {
  const gathering = await begin(links, user.id, query)
  let imported = 0
  let seen = 0
  if (query.tag === undefined) {
    await gathering.add([user.id])
    imported = await sumImportedClicks(links.db.fresh.withTables(), user.id)
  } else {
    for await (const batch of walkLinks(links, { listId: user.id, tag: query.tag })) {
      const rows = batch.slice(0, maxLinks - seen)
      await gathering.add(rows.map((row) => row.id))
      for (const row of rows) imported += row.imported_clicks
      seen += batch.length
      if (seen > maxLinks) break
    }
  }
  return {
    ...toReport(links, gathering, imported),
    links: await topLinks(links, gathering),
    link_limit: seen > maxLinks ? maxLinks : null,
  }
}
