import type { Sql } from '../../../platform/db/database.ts'
import type { LinkRow, LinkTables, TaggingRow, TagRow } from '../tables.ts'
import { listIdsOf, listingsOf, taggingsOf } from './listing.ts'
import { deleteListings, insertListings } from './store.ts'
import { addToTagCounts, deleteTaggings, deleteTagIfUnused, insertTaggings } from './tag-store.ts'

/** A query takes only so many values. */
const ROWS_PER_QUERY = 1000

function chunksOf<Row>(rows: Row[]): Row[][] {
  const length = Math.ceil(rows.length / ROWS_PER_QUERY)
  return Array.from({ length }, (_, n) => rows.slice(n * ROWS_PER_QUERY, (n + 1) * ROWS_PER_QUERY))
}

/** Sorted, so that transactions take their rows in one order. */
function groupsOf<Row>(rows: Row[], nameOf: (row: Row) => string): [Row, ...Row[]][] {
  const groups = new Map<string, [Row, ...Row[]]>()
  for (const row of rows) if (!groups.get(nameOf(row))?.push(row)) groups.set(nameOf(row), [row])
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group)
}

const tagName = ({ list_id, tag }: Omit<TaggingRow, 'link_id'>): string => `${list_id}\n${tag}`
const idsOf = (rows: { link_id: string }[]): string[] => rows.map((row) => row.link_id)

function without(taggings: TaggingRow[], others: TaggingRow[]): TaggingRow[] {
  const names = new Set(others.map((other) => other.link_id + tagName(other)))
  return taggings.filter((tagging) => !names.has(tagging.link_id + tagName(tagging)))
}

async function retag(tx: Sql<LinkTables>, before: TaggingRow[], after: TaggingRow[]): Promise<void> {
  const [removed, added] = [without(before, after), without(after, before)]
  for (const group of groupsOf(removed, tagName)) await deleteTaggings(tx, group[0], idsOf(group))
  for (const chunk of chunksOf(added)) await insertTaggings(tx, chunk)
  const steps = [...removed.map((row) => ({ ...row, step: -1 })), ...added.map((row) => ({ ...row, step: 1 }))]
  const changes = groupsOf(steps, tagName).map((group): TagRow => {
    return { list_id: group[0].list_id, tag: group[0].tag, link_count: group.reduce((sum, { step }) => sum + step, 0) }
  })
  for (const chunk of chunksOf(changes)) await addToTagCounts(tx, chunk)
  for (const change of changes) if (change.link_count < 0) await deleteTagIfUnused(tx, change)
}

/** Brings every list from what these links were to what they are. The transaction must hold their rows. */
export async function relist(tx: Sql<LinkTables>, before: LinkRow[], after: LinkRow[]): Promise<void> {
  const listed = before.flatMap((row) => listIdsOf(row).map((list_id) => ({ list_id, link_id: row.id })))
  for (const group of groupsOf(listed, (row) => row.list_id)) await deleteListings(tx, group[0].list_id, idsOf(group))
  for (const chunk of chunksOf(after.flatMap(listingsOf))) await insertListings(tx, chunk)
  await retag(tx, before.flatMap(taggingsOf), after.flatMap(taggingsOf))
}
