import type { RegistrationMode } from '../../contracts/site.ts'
import type { Clock } from '../../platform/clock.ts'
import type { Database } from '../../platform/db/database.ts'
import type { Jobs } from '../../platform/jobs/job.ts'
import type { Seal } from '../../platform/seal.ts'
import type { Logger } from '../../platform/telemetry/logger.ts'
import type { Throttle } from './logins/throttle.ts'
import type { Tokens } from './logins/tokens.ts'
import type { AccountTables } from './tables.ts'

/** What the use cases of this module work with. */
export interface AccountsContext {
  db: Database<AccountTables>
  clock: Clock
  log: Logger
  jobs: Jobs
  tokens: Tokens
  throttle: Throttle
  /** For the key of imported passwords. */
  seal: Seal
  registration: RegistrationMode
  newId(): string
  publicUrl(): string
}
