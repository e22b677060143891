import type { Person } from '../../../contracts/accounts.ts'
import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import {
  MAX_THREAD_MESSAGES,
  type NewThread,
  type Thread,
  type ThreadQuery,
  type ThreadSummary,
} from '../../../contracts/messages.ts'
import { HOUR_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { Platform } from '../../../platform/platform.ts'
import { type Directory, hasRole, type User } from '../../accounts/index.ts'
import type { Notifications } from '../notifications/notifications.ts'
import { loadPeople } from '../people.ts'
import type { SiteTables } from '../tables.ts'
import {
  advanceThread,
  findThread,
  insertMessage,
  insertThread,
  selectMessages,
  selectThreads,
  setClosed,
} from './store.ts'
import type { ThreadRow } from './tables.ts'

export const MESSAGES_PER_HOUR = 20

/** A thread is between the person who began it and all admins. */
export interface Messages {
  /** Of everyone, when no owner is given. */
  list(owner: User | undefined, query: ThreadQuery): Promise<Page<ThreadSummary>>
  show(viewer: User, id: string): Promise<Thread>
  begin(author: User, thread: NewThread): Promise<Thread>
  reply(author: User, id: string, text: string): Promise<Thread>
  close(viewer: User, id: string, isClosed: boolean): Promise<Thread>
}

function toSummary(row: ThreadRow, person: Person | null): ThreadSummary {
  const whileOpen = row.is_answered ? 'answered' : 'waiting'
  const status = row.is_closed ? 'closed' : whileOpen
  return { id: row.id, subject: row.subject, status, person, last_message_at: toTime(row.last_message_at) }
}

export function createMessages(platform: Platform, directory: Directory, notifications: Notifications): Messages {
  const { clock, newId } = platform
  const db = platform.db.tables<SiteTables>()
  const notify = notifications.define<{ name: string; subject: string }>('site.message')
  const perAuthor = platform.rateLimit({
    name: 'site.message',
    allowed: MESSAGES_PER_HOUR,
    windowMs: HOUR_MS,
    message: `One account may send the staff ${MESSAGES_PER_HOUR} messages an hour`,
  })

  async function requireThread(viewer: User, id: string): Promise<ThreadRow> {
    const row = await findThread(db.primary, id)
    if (!row || (row.user_id !== viewer.id && !hasRole(viewer, 'admin'))) throw new Refusal('thread_not_found')
    return row
  }

  async function show(viewer: User, id: string): Promise<Thread> {
    const thread = await requireThread(viewer, id)
    const rows = await selectMessages(db.primary, id)
    const personOf = await loadPeople(
      directory,
      rows.map((row) => row.author_id),
    )
    const messages = rows.map((row) => ({
      id: row.id,
      author: personOf(row.author_id),
      is_from_staff: row.author_id !== thread.user_id,
      text: row.text,
      created_at: toTime(row.created_at),
    }))
    return { ...toSummary(thread, personOf(thread.user_id)), messages }
  }

  /** Stores the message that the thread already counts as its last. */
  async function deliver(
    tx: Tx<SiteTables>,
    thread: ThreadRow,
    author: User,
    text: string,
    to: string[],
  ): Promise<void> {
    await insertMessage(tx, {
      id: thread.last_message_id,
      thread_id: thread.id,
      position: thread.message_count,
      author_id: author.id,
      text,
      created_at: thread.last_message_at,
    })
    const values = { name: author.displayName, subject: thread.subject }
    await notify(
      tx,
      to.filter((id) => id !== author.id),
      { values, path: `/messages/${thread.id}`, senderId: author.id },
    )
  }

  return {
    show,
    async list(owner, { status, cursor, limit }) {
      const filter = { userId: owner?.id, status, before: idCursor(cursor), limit: limit + 1 }
      const rows = await selectThreads(db.primary, filter)
      const personOf = await loadPeople(
        directory,
        rows.map((row) => row.user_id),
      )
      return toPage(
        rows,
        limit,
        (row) => row.last_message_id,
        (row) => toSummary(row, personOf(row.user_id)),
      )
    },
    async begin(author, { subject, text }) {
      await perAuthor.consume(author.id)
      const admins = await directory.adminIds()
      const thread: ThreadRow = {
        id: newId(),
        user_id: author.id,
        subject,
        is_answered: 0,
        is_closed: 0,
        message_count: 1,
        last_message_id: newId(),
        last_message_at: clock.now(),
      }
      await db.transaction(async (tx) => {
        await insertThread(tx, thread)
        await deliver(tx, thread, author, text, admins)
      })
      return show(author, thread.id)
    },
    async reply(author, id, text) {
      const { user_id } = await requireThread(author, id)
      const isStaff = author.id !== user_id
      if (!isStaff) await perAuthor.consume(author.id)
      const readers = isStaff ? [user_id] : await directory.adminIds()
      await db.transaction(async (tx) => {
        const last = { last_message_id: newId(), last_message_at: clock.now() }
        const thread = await advanceThread(tx, id, { ...last, is_answered: isStaff ? 1 : 0 })
        if (!thread) throw new Refusal('thread_not_found')
        if (thread.is_closed) throw new Refusal('thread_closed')
        if (thread.message_count > MAX_THREAD_MESSAGES) throw new Refusal('thread_full')
        await deliver(tx, thread, author, text, readers)
      })
      return show(author, id)
    },
    async close(viewer, id, isClosed) {
      await requireThread(viewer, id)
      await db.transaction((tx) => setClosed(tx, id, isClosed))
      return show(viewer, id)
    },
  }
}
