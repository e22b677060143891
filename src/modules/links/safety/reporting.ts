import { Refusal } from '../../../contracts/errors.ts'
import type { NewReport, ReportedThing } from '../../../contracts/reports.ts'
import type { ModuleDeps, Reporter } from '../../site/index.ts'
import { isShare, targetsOf } from '../manage/row.ts'
import { findLink } from '../store.ts'
import type { LinkAddress, LinkRow, LinkTables } from '../tables.ts'
import { ADMIN_PAGE, nameOf, searchFor, subjectOf } from './refs.ts'

export const LINK_REPORT = 'links.link'

const MAX_CONTENT_LENGTH = 10_000

export function toReportedThing(link: LinkRow, publicUrl: string): ReportedThing {
  return {
    title: nameOf(link, publicUrl),
    content: isShare(link) ? link.target : targetsOf(link).join('\n').slice(0, MAX_CONTENT_LENGTH),
    ownerId: link.owner_id,
    path: searchFor(ADMIN_PAGE, link.short_key),
  }
}

/** Of the first address that has a link. One that is deleted or down needs no report, and that is no error. */
export function reportLink(
  { platform, reports }: ModuleDeps,
  reporter: Reporter,
  addresses: LinkAddress[],
  report: NewReport,
): Promise<void> {
  return reports.file(LINK_REPORT, reporter, report, async () => {
    for (const address of addresses) {
      const link = await findLink(platform.db.tables<LinkTables>().primary, address)
      if (link) return link.taken_down_at === null ? subjectOf(link) : undefined
    }
    throw new Refusal('link_not_found')
  })
}
