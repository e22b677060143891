import type { RegistrationMode } from '../../contracts/site.ts'
import type { Clock } from '../../platform/clock.ts'
import type { MailSettings } from '../../platform/config/mail-settings.ts'
import type { AnyTx, Database } from '../../platform/db/database.ts'
import type { Jobs } from '../../platform/jobs/job.ts'
import type { Seal } from '../../platform/seal.ts'
import type { Logger } from '../../platform/telemetry/logger.ts'
import type { Envelopes } from './envelopes.ts'
import type { Throttle } from './logins/throttle.ts'
import type { Tokens } from './logins/tokens.ts'
import type { MailThrottle } from './mail/throttle.ts'
import type { Provider } from './oidc/provider.ts'
import type { User } from './principal.ts'
import type { AccountTables } from './tables.ts'

/** What the accounts need of the site, which imports them. */
export interface SitePort {
  /** In the transaction of the deed. The accounts' actions begin with `site.`. */
  audit: { record(tx: AnyTx, actor: User | undefined, action: string, subject: string, reason?: string): Promise<void> }
  /** As an admin chose it: one line of text. Never call it inside a transaction. */
  siteName(): Promise<string>
}

/** What the use cases of this module work with. */
export interface AccountsContext extends SitePort {
  db: Database<AccountTables>
  clock: Clock
  log: Logger
  jobs: Jobs
  tokens: Tokens
  throttle: Throttle
  /** For the key of imported passwords. */
  seal: Seal
  registration: RegistrationMode
  envelopes: Envelopes
  /** Undefined when the site sends no mail. */
  mail: MailSettings | undefined
  mailThrottle: MailThrottle
  provider: Provider | undefined
  newId(): string
  publicUrl(): string
}
