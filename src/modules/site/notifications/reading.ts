import type { Page } from '../../../contracts/common.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { Directory, User } from '../../accounts/index.ts'
import type { NotificationRow, SiteTables } from '../tables.ts'
import { findNotifications, type Selection } from './store.ts'

const ROWS_AT_ONCE = 100
const MAX_ROUNDS = 5

export type Screened = Pick<NotificationRow, 'id' | 'sender_id' | 'about'>

/** Gives those of its module's notices that the reader may have now. If it fails, so does the read. */
export type Screen = (reader: User, notices: Screened[]) => Promise<Screened[]>

export interface Shown {
  row: NotificationRow
  sender: User | undefined
}

export interface InboxReading {
  db: Sql<SiteTables>
  directory: Directory
  /** By module. */
  screens: Map<string, Screen>
}

async function keepShown(
  { directory, screens }: InboxReading,
  reader: User,
  rows: NotificationRow[],
): Promise<Shown[]> {
  if (rows.length === 0) return []
  const senders = await directory.load([...new Set(rows.flatMap((row) => row.sender_id ?? []))])
  const hidden = new Set<string>()
  for (const [module, screen] of screens) {
    const own = rows.filter(({ kind }) => kind.startsWith(`${module}.`))
    if (own.length === 0) continue
    for (const { id } of own) hidden.add(id)
    for (const { id } of await screen(reader, own)) hidden.delete(id)
  }
  return rows
    .map((row) => ({ row, sender: senders.get(row.sender_id ?? '') }))
    .filter(({ row, sender }) => !hidden.has(row.id) && (row.sender_id === null || sender?.isSuspended === false))
}

/**
 * The list and the count both come from here, so they cannot disagree. Past a long run of hidden notices, the page is
 * short and has a cursor.
 */
export async function readShown(
  reading: InboxReading,
  reader: User,
  selection: Selection,
  { cursor, limit }: { cursor: string | undefined; limit: number },
): Promise<Page<Shown>> {
  const items: Shown[] = []
  let before = cursor
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const wanted = round === 0 ? limit + 1 : ROWS_AT_ONCE
    const rows = await findNotifications(reading.db, selection, before, wanted)
    items.push(...(await keepShown(reading, reader, rows)))
    if (items.length > limit) return { items: items.slice(0, limit), next_cursor: items[limit - 1]?.row.id ?? null }
    if (rows.length < wanted) return { items, next_cursor: null }
    before = rows.at(-1)?.id
  }
  return { items, next_cursor: before ?? null }
}
