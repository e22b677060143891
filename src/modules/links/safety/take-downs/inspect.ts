import { type Page, toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { InspectedLink, InspectQuery, TakeDown } from '../../../../contracts/links/safety.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { loadPeople } from '../../../site/index.ts'
import { shortUrl } from '../../domains/names.ts'
import { isShare, targetsOf } from '../../manage/row.ts'
import { findLinksByKeys } from '../../store.ts'
import type { LinkRow } from '../../tables.ts'
import type { Safety } from '../context.ts'
import { findByRefs, keyIn, refOf } from '../refs.ts'
import type { TakeDownRow } from '../tables.ts'
import { findTakeDowns, findTakeDownsOf } from './store.ts'

function toTakeDown(link: LinkRow, rows: TakeDownRow[]): TakeDown | null {
  const row = rows.find(({ link_id }) => link_id === link.id)
  if (!row || link.taken_down_at === null) return null
  return { cause: row.cause, reason: row.reason, taken_down_at: toTime(link.taken_down_at) }
}

export async function explainTakeDown({ db }: Safety, link: LinkRow): Promise<TakeDown> {
  const takeDown = toTakeDown(link, await findTakeDownsOf(db.primary, [link.id]))
  if (!takeDown) throw new Refusal('not_found', 'This link is not taken down')
  return takeDown
}

/** Each with its link, unless that is gone. A key that an undone import has freed may since belong to another link. */
export async function withLinks({ links }: Safety, rows: TakeDownRow[]): Promise<[TakeDownRow, LinkRow | undefined][]> {
  const found = await findByRefs(links.db.primary, rows.map(refOf))
  return rows.map((row) => [row, found.find(({ id }) => id === row.link_id)])
}

async function present({ db, directory, links }: Safety, rows: LinkRow[]): Promise<InspectedLink[]> {
  const takeDowns = await findTakeDownsOf(
    db.primary,
    rows.map(({ id }) => id),
  )
  const personOf = await loadPeople(
    directory,
    rows.map((row) => row.owner_id),
  )
  return rows.map((row) => ({
    short_url: shortUrl(row, links.publicUrl()),
    short_key: row.short_key,
    ref: refOf(row),
    title: row.title,
    targets: isShare(row) ? [row.target] : targetsOf(row),
    owner: personOf(row.owner_id),
    created_at: toTime(row.created_at),
    take_down: toTakeDown(row, takeDowns),
    is_down_with_account: takeDowns.some(
      ({ link_id, swept_for }) => link_id === row.id && swept_for !== '' && swept_for === row.owner_id,
    ),
  }))
}

/** A search finds the key on every domain. */
export async function inspectLinks(safety: Safety, { q, cursor, limit }: InspectQuery): Promise<Page<InspectedLink>> {
  const before = idCursor(cursor)
  if (q) {
    const rows = (await findLinksByKeys(safety.links.db.primary, [q.normalize('NFC'), keyIn(q)]))
      .filter(({ id, deleted_at }) => deleted_at === null && (!before || id < before))
      .sort((a, b) => (a.id < b.id ? 1 : -1))
    const page = toPage(
      rows,
      limit,
      ({ id }) => id,
      (row) => row,
    )
    return { ...page, items: await present(safety, page.items) }
  }
  const rows = await withLinks(safety, await findTakeDowns(safety.db.primary, {}, before, limit + 1))
  const page = toPage(
    rows,
    limit,
    ([{ id }]) => id,
    ([, link]) => link,
  )
  return {
    ...page,
    items: await present(
      safety,
      page.items.filter((link) => link !== undefined),
    ),
  }
}
