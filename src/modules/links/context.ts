import type { Clock } from '../../platform/clock.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Jobs } from '../../platform/jobs/job.ts'
import type { User } from '../accounts/index.ts'
import type { ClickCounting } from './clicks/index.ts'
import type { ClickTables } from './clicks/tables.ts'
import type { Domains } from './domains/index.ts'
import type { Keys } from './keys/index.ts'
import type { Limits } from './limits/index.ts'
import type { Announcer } from './redirect/announce.ts'
import type { Screening } from './safety/screening.ts'
import type { LinkTables } from './tables.ts'

/** What the use cases of this module work with. */
export interface LinksContext {
  db: Database<LinkTables>
  clickDb: Database<ClickTables>
  clock: Clock
  jobs: Jobs
  announce: Announcer
  keys: Keys
  domains: Domains
  limits: Limits
  screening: Screening
  clicks: ClickCounting
  newId(): string
  publicUrl(): string
}

export interface Caller<Who = User> {
  user: Who
  /** The client's network address. */
  address: string
  /** Where the request was sent. It differs from the public URL when the server is reached under another name. */
  origin: string
}
