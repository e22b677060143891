import type { Invitation, SchoolDetails, UserQuery } from '../../contracts/accounts.ts'
import type { Page } from '../../contracts/common.ts'
import type { ResetLink } from '../../contracts/sign-in.ts'
import { HOUR_MS } from '../../platform/clock.ts'
import type { AnyTx } from '../../platform/db/database.ts'
import { deleteInSlices } from '../../platform/db/prune.ts'
import type { Api } from '../../platform/http/api.ts'
import type { Guard } from '../../platform/http/guarding.ts'
import { defineJob } from '../../platform/jobs/job.ts'
import type { ModuleSchema, Platform } from '../../platform/platform.ts'
import { createSeal } from '../../platform/seal.ts'
import { apiKeyRoutes } from './api-keys/routes.ts'
import { type Apps, createApps } from './apps/apps.ts'
import { type Confinements, createConfinements } from './confinement/confinements.ts'
import { createTimedConfinements, type TimedConfinements } from './confinement/timed.ts'
import { forgetEnded } from './confinement/timed-store.ts'
import type { AccountsContext, SitePort } from './context.ts'
import { type CredentialChecks, createCredentialChecks } from './credentials.ts'
import { closeAccount } from './deletion/close-account.ts'
import { readOwnData } from './deletion/own-data.ts'
import { findDeletedIds } from './deletion/store.ts'
import { readDetails } from './details/details.ts'
import { detailsRoutes } from './details/routes.ts'
import { createEnvelopes } from './envelopes.ts'
import { guardRequest } from './guard.ts'
import { issueSetupLink } from './invitations/invitations.ts'
import { invitationRoutes } from './invitations/routes.ts'
import { ownLoginRoutes } from './logins/own-routes.ts'
import { requireProof } from './logins/proof.ts'
import { loginRoutes } from './logins/routes.ts'
import { deleteExpired, EXPIRING_TABLES } from './logins/store.ts'
import { createThrottle } from './logins/throttle.ts'
import { createTokens } from './logins/tokens.ts'
import { emailRoutes } from './mail/routes.ts'
import { dropStrandedLetters, handleLetters } from './mail/sending.ts'
import { createMailThrottle } from './mail/throttle.ts'
import { createNewcomers, type Newcomers } from './newcomers/newcomers.ts'
import { createProvider } from './oidc/provider.ts'
import { oidcRoutes } from './oidc/routes.ts'
import { type Principal, toUser, type User } from './principal.ts'
import { handleResetRequests, issueResetLinkByCommand } from './recovery/recovery.ts'
import { recoveryRoutes } from './recovery/routes.ts'
import { migrations, placements, type UserRow } from './tables.ts'
import { type RecordReset, resetPasswordAsAdmin } from './users/admin-reset.ts'
import { createIssuedAccounts, type IssuedAccounts } from './users/issued.ts'
import { createUser, type ExternalIdentity, ensureExternalUser, type OperatorsUser } from './users/register.ts'
import { userRoutes } from './users/routes.ts'
import { findAdminIds, findFirstAdmin, findUser, findUserByName, findUsers } from './users/store.ts'
import { searchUsers } from './users/users.ts'

export type { Apps } from './apps/apps.ts'
export { isAddressRange, isInRanges } from './confinement/address-ranges.ts'
export type { Confinements } from './confinement/confinements.ts'
export { confinementChanged, type TimedConfinements } from './confinement/timed.ts'
export type { SitePort } from './context.ts'
export type { CredentialChecks } from './credentials.ts'
export { pseudonymOf } from './deletion/close-account.ts'
export { putSchoolDetails } from './details/store.ts'
export { nameDevice } from './logins/cookies.ts'
export type { Newcomer, Newcomers } from './newcomers/newcomers.ts'
export { type OldPassword, readOldPassword, wrapOldPassword } from './newcomers/old-passwords.ts'
export { inspectProvider } from './oidc/provider.ts'
export {
  type Client,
  hasRole,
  hasScope,
  optionalUser,
  type Principal,
  requirePrincipal,
  requireServiceKeyId,
  requireUser,
  toPerson,
  type User,
} from './principal.ts'
export { generatePassword, hashPassword, passwordMatches } from './secrets.ts'
export { serviceKeyDoubted, suspensionChanged } from './users/events.ts'
export { type IssuedAccounts, passwordStamp } from './users/issued.ts'

export const accountsSchema: ModuleSchema = { name: 'accounts', migrations, placements }

/** How other modules learn about people. They never join its tables. Every read here is of the primary. */
export interface Directory {
  findById(id: string): Promise<User | undefined>
  /** Never a temporary account. */
  findByName(username: string): Promise<User | undefined>
  /** One query. Unknown ids are left out. */
  load(ids: string[]): Promise<Map<string, User>>
  /** Those of the ids whose accounts were deleted, as the transaction sees them. */
  deletedAmong(tx: AnyTx, ids: string[]): Promise<Set<string>>
  /** By part of either name, newest first, without suspended and temporary accounts. */
  search(query: UserQuery): Promise<Page<User>>
  /** Of those who are not suspended, the oldest hundred. */
  adminIds(): Promise<string[]>
  /** They are private, so the caller must have checked who asks. */
  schoolDetails(id: string): Promise<SchoolDetails>
}

export interface Accounts extends CredentialChecks {
  confinements: Confinements
  issuedAccounts: IssuedAccounts
  timedConfinements: TimedConfinements
  directory: Directory
  apps: Apps
  newcomers: Newcomers
  guard: Guard
  routes(api: Api): void
  createUser(user: OperatorsUser): Promise<{ user: User; apiKey: string | undefined }>
  ensureExternalUser(identity: ExternalIdentity): Promise<User>
  resetPasswordAsAdmin(id: string, record: RecordReset): Promise<string>
  issueResetLinkByCommand(username: string): Promise<ResetLink>
  requireProof(principal: Principal, password: string | undefined): Promise<unknown>
  /** Only this module's part of a deletion. Returns the user as they were. */
  closeAccount(tx: AnyTx, id: string): Promise<User>
  readOwnData(id: string): Promise<object>
  firstAdmin(): Promise<User | undefined>
  issueSetupLink(): Promise<Invitation | undefined>
}

const pruneExpired = defineJob<null>('accounts.prune-expired', { priority: 'low' })

export function createAccounts(platform: Platform, site: SitePort): Accounts {
  const accounts: AccountsContext = {
    ...site,
    db: platform.db.tables(),
    clock: platform.clock,
    log: platform.log,
    jobs: platform.jobs,
    tokens: createTokens(platform.clock, platform.key),
    throttle: createThrottle(platform.rateLimit),
    seal: createSeal(platform.key('old password keys')),
    registration: platform.settings.registration,
    envelopes: createEnvelopes(createSeal(platform.key('account envelopes')), platform.clock),
    mail: platform.settings.mail,
    mailThrottle: createMailThrottle(platform.rateLimit),
    provider: platform.settings.oidc && createProvider(platform.settings.oidc, platform.clock, platform.log),
    newId: platform.newId,
    publicUrl: platform.publicUrl,
  }
  const { db, clock } = accounts
  const maybeUser = (row: UserRow | undefined): User | undefined => row && toUser(row)

  handleLetters(accounts)
  handleResetRequests(accounts)
  platform.jobs.schedule(pruneExpired, HOUR_MS, async ({ signal }) => {
    for (const table of EXPIRING_TABLES) {
      await deleteInSlices(db, signal, (tx, limit) => deleteExpired(tx, table, clock.now(), limit))
    }
    await deleteInSlices(db, signal, (tx, limit) => forgetEnded(tx, clock.now(), limit))
    await dropStrandedLetters(accounts, signal)
  })

  return {
    directory: {
      findById: (id) => findUser(db.primary, 'id', id).then(maybeUser),
      async findByName(username) {
        const row = await findUserByName(db.primary, username)
        return row?.is_temporary ? undefined : maybeUser(row)
      },
      load: async (ids) =>
        new Map((await findUsers(db.primary, [...new Set(ids)])).map((row) => [row.id, toUser(row)])),
      deletedAmong: (tx, ids) => findDeletedIds(tx.tables(), ids),
      search: (query) => searchUsers(accounts, query),
      adminIds: () => findAdminIds(db.primary, 100),
      schoolDetails: (id) => readDetails(accounts, id),
    },
    apps: createApps(accounts),
    newcomers: createNewcomers(accounts),
    guard: (request, declared) => guardRequest(accounts, request, declared),
    routes(api) {
      loginRoutes(api, accounts)
      ownLoginRoutes(api, accounts)
      oidcRoutes(api, accounts)
      emailRoutes(api, accounts)
      recoveryRoutes(api, accounts)
      invitationRoutes(api, accounts)
      userRoutes(api, accounts)
      detailsRoutes(api, accounts)
      apiKeyRoutes(api, accounts)
    },
    ...createCredentialChecks(accounts),
    confinements: createConfinements(accounts),
    timedConfinements: createTimedConfinements(accounts, platform.pubsub),
    issuedAccounts: createIssuedAccounts(accounts),
    createUser: (user) => createUser(accounts, user),
    ensureExternalUser: (identity) => ensureExternalUser(accounts, identity),
    resetPasswordAsAdmin: (id, record) => resetPasswordAsAdmin(accounts, id, record),
    issueResetLinkByCommand: (username) => issueResetLinkByCommand(accounts, username),
    requireProof: async (principal, password) => void (await requireProof(accounts, principal, password)),
    closeAccount: (tx, id) => closeAccount(accounts, tx.tables(), id),
    readOwnData: (id) => readOwnData(accounts, id),
    firstAdmin: () => findFirstAdmin(db.primary).then(maybeUser),
    issueSetupLink: () => issueSetupLink(accounts),
  }
}
