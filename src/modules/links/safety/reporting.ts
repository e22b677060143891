import { Refusal } from '../../../contracts/errors.ts'
import type { NewReport, ReportedThing } from '../../../contracts/reports.ts'
import type { ModuleDeps, Reporter } from '../../site/index.ts'
import { findLink } from '../store.ts'
import type { LinkAddress, LinkRow, LinkTables } from '../tables.ts'
import { targetsOf } from '../targets.ts'
import { ADMIN_PAGE, nameOf, refOf, searchFor } from './refs.ts'

export const LINK_REPORT = 'links.link'

const MAX_CONTENT_LENGTH = 10_000

export function toReportedThing(link: LinkRow, publicUrl: string): ReportedThing {
  return {
    title: nameOf(link, publicUrl),
    content: [...new Set(targetsOf(link))].join('\n').slice(0, MAX_CONTENT_LENGTH),
    path: searchFor(ADMIN_PAGE, link.short_key),
  }
}

/** A link that is deleted or down needs no report, and its reporter is thanked all the same. */
export async function reportLink(
  { platform, reports }: ModuleDeps,
  reporter: Reporter,
  address: LinkAddress,
  report: NewReport,
): Promise<void> {
  const link = await findLink(platform.db.tables<LinkTables>().primary, address)
  if (!link) throw new Refusal('link_not_found')
  if (link.deleted_at !== null || link.taken_down_at !== null) return
  await reports.file(LINK_REPORT, reporter, refOf(link), toReportedThing(link, platform.publicUrl()), report)
}
