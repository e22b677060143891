import type { Api } from '../../platform/http/api.ts'
import type { Platform } from '../../platform/platform.ts'
import type {
  Apps,
  Confinements,
  CredentialChecks,
  Directory,
  IssuedAccounts,
  TimedConfinements,
  User,
} from '../accounts/index.ts'
import type { Audit } from './audit/audit.ts'
import type { Live } from './live.ts'
import type { Notifications } from './notifications/notifications.ts'
import type { PersonalData } from './privacy/privacy.ts'
import type { Reports } from './reports/reports.ts'

/** What the judge, the feed and the links are each made from. */
export interface ModuleDeps extends CredentialChecks {
  platform: Platform
  directory: Directory
  apps: Apps
  confinements: Confinements
  issuedAccounts: IssuedAccounts
  timedConfinements: TimedConfinements
  live: Live
  notifications: Notifications
  reports: Reports
  audit: Audit
  personalData: PersonalData
}

export interface DemoCast {
  /** Sample accounts that nobody can log in to. The same ones every time. */
  authors: [User, User, User]
  /** The admin who will look at the samples, if there is one yet. */
  admin: User | undefined
}

/** One of the three systems. Making it only registers handlers: commands make it too, and never start it. */
export interface Module {
  /** Mounted under /api/v1. */
  routes(api: Api): void | Promise<void>
  /** Mounted at the server's root. */
  rootRoutes?(server: Api): void
  /** Runs before jobs start and requests arrive. */
  start?(): Promise<void>
  /** Runs after requests and jobs have ended, while the database is still open. Also runs if `start` did not. */
  stop?(): Promise<void>
  hasContent(): Promise<boolean>
  /** Adds its samples, unless they are there, and says how many of each kind it added. */
  addDemo(cast: DemoCast): Promise<Record<string, number>>
}
