import { type Page, toTime } from '../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import {
  type CategorySettings,
  MAX_COUNTED_UNREAD,
  type Notification,
  NotificationCategory,
  type NotificationQuery,
  type ReadUpTo,
  type Unread,
} from '../../../contracts/notifications.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { idCursor } from '../../../platform/paging.ts'
import type { Platform } from '../../../platform/platform.ts'
import { type Directory, hasScope, toPerson, type User } from '../../accounts/index.ts'
import type { Live } from '../live.ts'
import type { NotificationRow, SiteTables } from '../tables.ts'
import { type InboxReading, readShown, type Screen, type Shown } from './reading.ts'
import { deleteMute, findMuted, insertMute, insertNotification, setRead, setReadUpTo } from './store.ts'

export interface Notice<Values> {
  values: Values
  /** The page that tells more, under /app. */
  path: string
  /** Of several notices with one occasion, a user gets the first. */
  occasion?: string | undefined
  /** The notice is hidden while this account is suspended or gone. */
  senderId?: string
  /** Only the module's screen reads it. */
  about?: string
}

/** The users are notified if the transaction commits. */
export type Notify<Values> = (tx: AnyTx, userIds: string[], notice: Notice<Values>) => Promise<void>

interface Filing {
  category: NotificationCategory
  /** It rings the bell even if its category is muted. */
  isEssential?: boolean
}

const UNFILED: Filing = { category: 'other', isEssential: true }

export interface Notifications {
  /** A kind begins with its module: `links.spike`. Only kinds that are defined are shown. */
  define<Values extends Notification['values']>(kind: string, filing?: Filing): Notify<Values>
  /** The screen is asked about the module's notices whenever they are listed or counted. */
  screen(module: string, screen: Screen): void
  /** Has these users' open pages read their inboxes again, after a change in what a screen answers. */
  refresh(tx: AnyTx, userIds: string[]): Promise<void>
}

export interface Inbox extends Notifications {
  list(user: User, query: NotificationQuery): Promise<Page<Notification>>
  unread(user: User): Promise<Unread>
  mark(user: User, id: string, isRead: boolean): Promise<void>
  markReadUpTo(user: User, range: ReadUpTo): Promise<void>
  /** Those that the modules that are on can send. */
  categories(user: User): Promise<CategorySettings>
  setMuted(user: User, category: NotificationCategory, isMuted: boolean): Promise<void>
}

export function createInbox(platform: Platform, directory: Directory, live: Live): Inbox {
  const db = platform.db.tables<SiteTables>()
  const filings = new Map<string, Filing>()
  const reading: InboxReading = { db: db.primary, directory, screens: new Map() }
  const changes = live.defineTopic<null>(
    'notifications',
    async (principal, userId) => principal.user.id === userId && hasScope(principal, 'site:read'),
  )

  const kindsWhere = (holds: (filing: Filing) => boolean): string[] =>
    [...filings].flatMap(([kind, filing]) => (holds(filing) ? kind : []))
  const canMute = (category: NotificationCategory): boolean =>
    kindsWhere((filing) => filing.category === category && !filing.isEssential).length > 0

  /** Those of one category, or else all that the user has not muted. */
  async function kindsFor(user: User, category?: NotificationCategory): Promise<string[]> {
    if (category) return kindsWhere((filing) => filing.category === category)
    const muted = await findMuted(db.primary, user.id)
    return kindsWhere((filing) => filing.isEssential || !muted.includes(filing.category))
  }

  function toNotification({ row: { id, kind, named_values, path, is_read, created_at }, sender }: Shown): Notification {
    return {
      ...{ id, kind, path, values: JSON.parse(named_values), is_read: is_read === 1, created_at: toTime(created_at) },
      category: (filings.get(kind) ?? UNFILED).category,
      sender: sender ? toPerson(sender) : null,
    }
  }

  return {
    define(kind, filing = UNFILED) {
      filings.set(kind, filing)
      return async (tx, userIds, { values, path, occasion, senderId = null, about = null }) => {
        const common = { kind, named_values: JSON.stringify(values), path, created_at: platform.clock.now() }
        // A deleted account stays in its courses and contests, and nothing would erase what it is sent later.
        const deleted = await directory.deletedAmong(tx, userIds)
        for (const user_id of new Set(userIds)) {
          if (deleted.has(user_id)) continue
          const id = platform.newId()
          const row: NotificationRow = {
            ...common,
            id,
            user_id,
            sender_id: senderId,
            about,
            occasion: occasion ? `${kind} ${occasion}` : id,
            is_read: 0,
          }
          if (await insertNotification(tx.tables(), row)) await changes.publishOnCommit(tx, user_id, null)
        }
      }
    },
    screen: (module, screen) => void reading.screens.set(module, screen),
    async refresh(tx, userIds) {
      for (const id of userIds) await changes.publishOnCommit(tx, id, null)
    },
    async list(user, { cursor, limit, category, status }) {
      const selection = { userId: user.id, kinds: await kindsFor(user, category), isUnreadOnly: status === 'unread' }
      const page = await readShown(reading, user, selection, { cursor: idCursor(cursor), limit })
      return { ...page, items: page.items.map(toNotification) }
    },
    async unread(user) {
      const selection = { userId: user.id, kinds: await kindsFor(user), isUnreadOnly: true }
      const { items } = await readShown(reading, user, selection, { cursor: undefined, limit: MAX_COUNTED_UNREAD })
      return { count: items.length }
    },
    mark: (user, id, isRead) =>
      db.transaction(async (tx) => {
        if (!(await setRead(tx, user.id, id, isRead))) throw new Refusal('not_found', 'No such notification')
        await changes.publishOnCommit(tx, user.id, null)
      }),
    async markReadUpTo(user, { up_to, category }) {
      const kinds = await kindsFor(user, category)
      await db.transaction(async (tx) => {
        await setReadUpTo(tx, user.id, kinds, up_to)
        await changes.publishOnCommit(tx, user.id, null)
      })
    },
    async categories(user) {
      const muted = await findMuted(db.primary, user.id)
      const used = new Set([...filings.values()].map(({ category }) => category))
      const items = NotificationCategory.options
        .filter((category) => used.has(category))
        .map((category) => ({ category, can_mute: canMute(category), is_muted: muted.includes(category) }))
      return { items }
    },
    async setMuted(user, category, isMuted) {
      if (isMuted && !canMute(category)) {
        throw invalidFields({ field: 'category', code: 'invalid', message: `Nothing in "${category}" can be muted` })
      }
      await db.transaction(async (tx) => {
        await (isMuted ? insertMute : deleteMute)(tx, { user_id: user.id, category })
        await changes.publishOnCommit(tx, user.id, null)
      })
    },
  }
}
