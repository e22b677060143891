import type { Database } from '../../../platform/db/database.ts'
import type { Jobs } from '../../../platform/jobs/job.ts'
import type { Directory, User } from '../../accounts/index.ts'
import type { LinksContext } from '../context.ts'
import type { TransferTables } from './tables.ts'

export interface TransferContext {
  links: LinksContext
  db: Database<TransferTables>
  jobs: Jobs
  directory: Directory
  /** Keys the hash from which a row without a key gets one. */
  secret: Buffer
  keyLength: number
}

export interface Importer {
  user: User
  /** An admin, or whoever runs the command. Anyone else has smaller limits. */
  isOperator: boolean
}
