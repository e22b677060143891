import type { DomainSettings } from '../../../platform/config/links/domain-settings.ts'
import type { Database } from '../../../platform/db/database.ts'
import type { RateLimit } from '../../../platform/limits/rate-limits.ts'
import type { Directory } from '../../accounts/index.ts'
import type { Audit } from '../../site/index.ts'
import type { LinksContext } from '../context.ts'
import type { DomainTables } from './tables.ts'

/** What managing domains works with. */
export interface DomainsContext {
  links: LinksContext
  db: Database<DomainTables>
  directory: Directory
  audit: Audit
  dns: DomainSettings['dns']
  lookUps: RateLimit
}
