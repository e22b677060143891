import { type Page, type PageQuery, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { MAX_COUNTED_UNREAD, type Notification, type Unread } from '../../../contracts/notifications.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { Platform } from '../../../platform/platform.ts'
import { hasScope, type User } from '../../accounts/index.ts'
import type { Live } from '../live.ts'
import type { NotificationRow, SiteTables } from '../tables.ts'
import { countUnread, findNotifications, insertNotification, setRead, setReadUpTo } from './store.ts'

export interface Notice<Values> {
  values: Values
  /** The page that tells more, under /app. */
  path: string
  /** Of several notices with one occasion, a user gets the first. */
  occasion?: string | undefined
}

/** The users are notified if the transaction commits. */
export type Notify<Values> = (tx: AnyTx, userIds: string[], notice: Notice<Values>) => Promise<void>

export interface Notifications {
  /** A kind begins with its module: `links.spike`. Only kinds that are defined are shown. */
  define<Values extends Notification['values']>(kind: string): Notify<Values>
}

export interface Inbox extends Notifications {
  list(user: User, query: PageQuery): Promise<Page<Notification>>
  unread(user: User): Promise<Unread>
  mark(user: User, id: string, isRead: boolean): Promise<void>
  markReadUpTo(user: User, id: string): Promise<void>
}

function toNotification({ id, kind, named_values, path, is_read, created_at }: NotificationRow): Notification {
  return { id, kind, values: JSON.parse(named_values), path, is_read: is_read === 1, created_at: toTime(created_at) }
}

export function createInbox(platform: Platform, live: Live): Inbox {
  const db = platform.db.tables<SiteTables>()
  const kinds: string[] = []
  const changes = live.defineTopic<null>(
    'notifications',
    async (principal, userId) => principal.user.id === userId && hasScope(principal, 'site:read'),
  )

  return {
    define(kind) {
      kinds.push(kind)
      return async (tx, userIds, { values, path, occasion }) => {
        const common = { kind, named_values: JSON.stringify(values), path, created_at: platform.clock.now() }
        for (const user_id of new Set(userIds)) {
          const id = platform.newId()
          const row: NotificationRow = {
            ...common,
            id,
            user_id,
            occasion: occasion ? `${kind} ${occasion}` : id,
            is_read: 0,
          }
          if (await insertNotification(tx.tables(), row)) await changes.publishOnCommit(tx, user_id, null)
        }
      }
    },
    async list(user, { cursor, limit }) {
      const rows = await findNotifications(db.primary, user.id, kinds, idCursor(cursor), limit + 1)
      return toPage(rows, limit, ({ id }) => id, toNotification)
    },
    unread: async (user) => ({ count: await countUnread(db.primary, user.id, kinds, MAX_COUNTED_UNREAD) }),
    mark: (user, id, isRead) =>
      db.transaction(async (tx) => {
        if (!(await setRead(tx, user.id, id, isRead))) throw new Refusal('not_found', 'No such notification')
        await changes.publishOnCommit(tx, user.id, null)
      }),
    markReadUpTo: (user, id) =>
      db.transaction(async (tx) => {
        await setReadUpTo(tx, user.id, id)
        await changes.publishOnCommit(tx, user.id, null)
      }),
  }
}
