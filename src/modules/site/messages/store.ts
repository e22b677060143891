import type { ThreadStatus } from '../../../contracts/messages.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { SiteTables } from '../tables.ts'
import type { MessageRow, ThreadRow } from './tables.ts'

type Db = Sql<SiteTables>

const FLAGS = {
  waiting: { is_closed: 0, is_answered: 0 },
  answered: { is_closed: 0, is_answered: 1 },
  closed: { is_closed: 1 },
} as const

export async function insertThread(db: Db, row: ThreadRow): Promise<void> {
  await db.insertInto('staff_threads').values(row).execute()
}

export function findThread(db: Db, id: string): Promise<ThreadRow | undefined> {
  return db.selectFrom('staff_threads').selectAll().where('id', '=', id).executeTakeFirst()
}

interface ThreadFilter {
  userId: string | undefined
  status: ThreadStatus | undefined
  before: string | undefined
  limit: number
}

/** The one with the newest message first. */
export function selectThreads(db: Db, { userId, status, before, limit }: ThreadFilter): Promise<ThreadRow[]> {
  let query = db.selectFrom('staff_threads').selectAll().orderBy('last_message_id', 'desc').limit(limit)
  if (userId) query = query.where('user_id', '=', userId)
  if (status) query = query.where((eb) => eb.and(FLAGS[status]))
  if (before) query = query.where('last_message_id', '<', before)
  return query.execute()
}

/** Counts one more message, and holds the thread until the transaction ends. */
export function advanceThread(
  db: Db,
  id: string,
  change: Pick<ThreadRow, 'is_answered' | 'last_message_id' | 'last_message_at'>,
): Promise<ThreadRow | undefined> {
  return db
    .updateTable('staff_threads')
    .set((eb) => ({ ...change, message_count: eb('message_count', '+', 1) }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst()
}

export async function setClosed(db: Db, id: string, isClosed: boolean): Promise<void> {
  await db
    .updateTable('staff_threads')
    .set({ is_closed: isClosed ? 1 : 0 })
    .where('id', '=', id)
    .execute()
}

export async function insertMessage(db: Db, row: MessageRow): Promise<void> {
  await db.insertInto('staff_messages').values(row).execute()
}

export function selectMessages(db: Db, threadId: string): Promise<MessageRow[]> {
  return db.selectFrom('staff_messages').selectAll().where('thread_id', '=', threadId).orderBy('position').execute()
}
