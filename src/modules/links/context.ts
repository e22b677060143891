import type { Clock } from '../../platform/clock.ts'
import type { Database } from '../../platform/db/database.ts'
import type { User } from '../accounts/index.ts'
import type { ClickTables } from './clicks/tables.ts'
import type { CreationLimit } from './manage/creation-limit.ts'
import type { Announcer } from './redirect/changes.ts'
import type { LinkTables } from './tables.ts'

/** What the use cases of this module work with. */
export interface LinksContext {
  db: Database<LinkTables>
  clickDb: Database<ClickTables>
  clock: Clock
  announce: Announcer
  limitCreation: CreationLimit
  newId(): string
  newKey(): string
  publicUrl(): string
}

export interface Caller {
  user: User
  /** The client's network address. */
  address: string
  /** Where the request was sent. It differs from the public URL when the server is reached under another name. */
  origin: string
}
