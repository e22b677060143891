import type { Role } from '../../contracts/accounts.ts'
import type { ServiceKeyDoubt } from '../../contracts/feed/service.ts'
import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'
import { deletionMigration, type RetiredNameRow } from './deletion/tables.ts'
import { type DetailsRow, detailsMigration } from './details/tables.ts'
import { type AccountLinkRow, type EmailRow, mailMigration } from './mail/tables.ts'
import { type OldPasswordKeyRow, oldPasswordKeysMigration } from './newcomers/tables.ts'

export interface UserRow {
  id: string
  username: string
  /** The username in lower case, which is what must be unique. For an imported twin of another, its `exactKey`. */
  username_key: string
  /** Empty until its owner chooses one. */
  display_name: string
  /** Both names, folded for search. */
  search_text: string
  role: Role
  suspended_at: number | null
  suspension_reason?: string | null
  /** The one contest or exam that all its logins and keys open. */
  confinement: string | null
  /** The same for an ordinary account, until a moment. After that moment, both mean nothing. */
  confined_to?: string | null
  confined_until?: number | null
  /** Made for one contest, and nothing else. */
  is_temporary: 0 | 1
  /** Then the row has no name and is suspended for good. It stays so that what others rely on still has an author. */
  deleted_at?: number | null
  created_at: number
}

/** What a `User` is made of. Reads on hot paths leave the rest. */
const SHOWN_COLUMNS = [
  'username',
  'display_name',
  'role',
  'suspended_at',
  'confinement',
  'confined_to',
  'confined_until',
  'is_temporary',
] as const
export const USER_COLUMNS = ['users.id', ...SHOWN_COLUMNS] as const
export type UserColumns = Pick<UserRow, 'id' | (typeof SHOWN_COLUMNS)[number]>

/** A way to be recognised as a user. A password's `identifier` is its user's id; other kinds bring their own. */
export interface CredentialRow {
  kind: string
  identifier: string
  user_id: string
  secret_hash: string | null
}

/** One family of refresh tokens. Deleting it ends every token that it issued. */
export interface LoginRow {
  id: string
  user_id: string
  /** The service key that issued it. It is void once that is gone, so revoking a key need not delete millions of rows. */
  service_key_id: string | null
  /** The User-Agent and the address of its last renewal. */
  agent: string | null
  address: string | null
  used_at: number
  created_at: number
  expires_at: number
}

export interface RefreshTokenRow {
  token_hash: string
  login_id: string
  expires_at: number
  rotated_at: number | null
}

export interface ApiKeyRow {
  id: string
  user_id: string
  key_hash: string
  prefix: string
  name: string
  /** A JSON list, or null for all that the owner may do. */
  scopes: string | null
  /** The lowest that its owner has had since it was made. A promotion does not raise it. */
  role: Role
  created_at: number
  expires_at: number | null
}

/** An app's key. It belongs to the installation, not to the admin who made it. */
export interface ServiceKeyRow {
  id: string
  key_hash: string
  prefix: string
  name: string
  /** Null for a command, and once that account is deleted. */
  made_by: string | null
  /** Why its maker, who has seen it, may no longer be fit to hold it. */
  doubt: ServiceKeyDoubt | null
  /** Renewed at most once an hour. */
  used_at: number | null
  created_at: number
}

export interface InvitationRow {
  id: string
  token_hash: string
  role: Role
  /** Null for the set-up link. */
  invited_by: string | null
  note: string
  /** Where it was mailed. */
  email: string | null
  uses: number
  max_uses: number
  expires_at: number
}

/** What the accounts of one confinement are bound to. Without a row, to nothing. */
export interface BindingRuleRow {
  confinement: string
  by_address: 0 | 1
  by_device: 0 | 1
  by_login: 0 | 1
  /** JSON: the ranges from which its accounts may be used. Null allows all. */
  address_ranges: string | null
}

/** Only an account with a row is subject to its confinement's rule. Each column is null until its first use. */
export interface BindingRow {
  user_id: string
  address: string | null
  device_hash: string | null
  /** Outlives that login, so that logging out does not hand the account on. */
  login_id: string | null
}

export interface AccountTables {
  binding_rules: BindingRuleRow
  bindings: BindingRow
  users: UserRow
  credentials: CredentialRow
  logins: LoginRow
  refresh_tokens: RefreshTokenRow
  api_keys: ApiKeyRow
  service_keys: ServiceKeyRow
  invitations: InvitationRow
  emails: EmailRow
  account_links: AccountLinkRow
  school_details: DetailsRow
  retired_names: RetiredNameRow
  old_password_keys: OldPasswordKeyRow
}

export const placements: Placements<AccountTables> = {
  binding_rules: 'unsharded',
  bindings: 'unsharded',
  users: 'unsharded',
  credentials: 'unsharded',
  logins: 'unsharded',
  refresh_tokens: 'unsharded',
  api_keys: 'unsharded',
  service_keys: 'unsharded',
  invitations: 'unsharded',
  emails: 'unsharded',
  account_links: 'unsharded',
  school_details: 'unsharded',
  retired_names: 'unsharded',
  old_password_keys: 'unsharded',
}

export const migrations: Migration[] = [
  {
    name: 'accounts',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('users')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('username', 'text', (c) => c.notNull())
        .addColumn('username_key', key, (c) => c.notNull().unique())
        .addColumn('display_name', 'text', (c) => c.notNull())
        .addColumn('search_text', 'text', (c) => c.notNull())
        .addColumn('role', key, (c) => c.notNull())
        .addColumn('suspended_at', 'bigint')
        .addColumn('suspension_reason', 'text')
        .addColumn('confinement', key)
        .addColumn('confined_to', key)
        .addColumn('confined_until', 'bigint')
        .addColumn('is_temporary', 'smallint', (c) => c.notNull().defaultTo(0))
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema
        .createTable('credentials')
        .addColumn('kind', key, (c) => c.notNull())
        .addColumn('identifier', key, (c) => c.notNull())
        .addColumn('user_id', key, (c) => c.notNull().references('users.id').onDelete('cascade'))
        .addColumn('secret_hash', 'text')
        .addPrimaryKeyConstraint('credentials_pk', ['kind', 'identifier'])
        .execute()
      await schema
        .createTable('service_keys')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('key_hash', key, (c) => c.notNull().unique())
        .addColumn('prefix', 'text', (c) => c.notNull())
        .addColumn('name', 'text', (c) => c.notNull())
        .addColumn('made_by', key, (c) => c.references('users.id').onDelete('set null'))
        .addColumn('doubt', 'text')
        .addColumn('used_at', 'bigint')
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema
        .createTable('logins')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('user_id', key, (c) => c.notNull().references('users.id').onDelete('cascade'))
        .addColumn('service_key_id', key)
        .addColumn('agent', 'text')
        .addColumn('address', 'text')
        .addColumn('used_at', 'bigint', (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('expires_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema
        .createTable('refresh_tokens')
        .addColumn('token_hash', key, (c) => c.primaryKey().notNull())
        .addColumn('login_id', key, (c) => c.notNull().references('logins.id').onDelete('cascade'))
        .addColumn('expires_at', 'bigint', (c) => c.notNull())
        .addColumn('rotated_at', 'bigint')
        .execute()
      await schema
        .createTable('api_keys')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('user_id', key, (c) => c.notNull().references('users.id').onDelete('cascade'))
        .addColumn('key_hash', key, (c) => c.notNull().unique())
        .addColumn('prefix', 'text', (c) => c.notNull())
        .addColumn('name', 'text', (c) => c.notNull())
        .addColumn('scopes', 'text')
        .addColumn('role', key, (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('expires_at', 'bigint')
        .execute()
      await schema
        .createTable('invitations')
        .addColumn('id', key, (c) => c.notNull().unique())
        .addColumn('token_hash', key, (c) => c.primaryKey().notNull())
        .addColumn('role', key, (c) => c.notNull())
        .addColumn('invited_by', key, (c) => c.references('users.id').onDelete('cascade'))
        .addColumn('note', 'text', (c) => c.notNull())
        .addColumn('email', 'text')
        .addColumn('uses', 'integer', (c) => c.notNull())
        .addColumn('max_uses', 'integer', (c) => c.notNull())
        .addColumn('expires_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema
        .createTable('binding_rules')
        .addColumn('confinement', key, (c) => c.primaryKey().notNull())
        .addColumn('by_address', 'smallint', (c) => c.notNull())
        .addColumn('by_device', 'smallint', (c) => c.notNull())
        .addColumn('by_login', 'smallint', (c) => c.notNull())
        .addColumn('address_ranges', 'text')
        .execute()
      await schema
        .createTable('bindings')
        .addColumn('user_id', key, (c) => c.primaryKey().notNull().references('users.id').onDelete('cascade'))
        .addColumn('address', 'text')
        .addColumn('device_hash', 'text')
        .addColumn('login_id', key)
        .execute()

      const indexes = [
        ['users', 'role'],
        ['users', 'confinement'],
        ['users', 'confined_to'],
        ['credentials', 'user_id'],
        ['logins', 'user_id'],
        ['logins', 'expires_at'],
        ['refresh_tokens', 'login_id'],
        ['refresh_tokens', 'expires_at'],
        ['api_keys', 'user_id'],
      ] as const
      for (const [table, column] of indexes) {
        await schema.createIndex(`${table}_by_${column}`).on(table).column(column).execute()
      }
    },
  },
  detailsMigration,
  deletionMigration,
  oldPasswordKeysMigration,
  mailMigration,
]
