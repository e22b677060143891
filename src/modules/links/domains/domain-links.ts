import type { AnyTx } from '../../../platform/db/database.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { LinksContext } from '../context.ts'
import { domainListId } from '../lists/listing.ts'
import type { ListFilter } from '../lists/store.ts'
import { findLinkPage, walkLinks } from '../lists/walk.ts'
import { deleteLinks } from '../manage/clean-up.ts'
import { updateLinks } from '../manage/write.ts'
import type { LinkRow } from '../tables.ts'

const SLICE_LINKS = 20

/**
 * `before` is an id: links that are made after the domain is added again are spared. An imported link's own id holds
 * the date in its file, so it goes by its import's.
 */
export const deleteLinksOfDomain = defineJob<{ domain: string; before: string }>('links.delete-domain-links')

export const handOverLinks = defineJob<{ domain: string; from: string; to: string }>('links.hand-over', {
  priority: 'high',
})

export async function hasLinks(links: LinksContext, domain: string): Promise<boolean> {
  return (await findLinkPage(links, { listId: domainListId(domain) }, { limit: 1 })).items.length > 0
}

export function handleDomainLinks(links: LinksContext): void {
  async function inSlices(
    filter: ListFilter,
    signal: AbortSignal,
    work: (tx: AnyTx, rows: LinkRow[]) => Promise<unknown>,
  ): Promise<void> {
    for await (const rows of walkLinks(links, filter, SLICE_LINKS)) {
      signal.throwIfAborted()
      await links.db.transaction((tx) => work(tx, rows))
    }
  }

  links.jobs.handle(deleteLinksOfDomain, {
    run: ({ domain, before }, { signal }) =>
      inSlices({ listId: domainListId(domain) }, signal, (tx, rows) =>
        deleteLinks(links, tx, rows, ({ id, import_id }) => (import_id ?? id) < before),
      ),
  })
  links.jobs.handle(handOverLinks, {
    run: ({ domain, from, to }, { signal }) =>
      inSlices({ listId: from, domain }, signal, (tx, rows) => updateLinks(links, tx, rows, { owner_id: to })),
  })
}
