import type { MailLanguage } from '../../../contracts/accounts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'

/** Only a verified address. Apart from `users`, so that no read of a person carries it by accident. */
export interface EmailRow {
  user_id: string
  address: string
  /** The address in lower case, which is what must be unique. */
  address_key: string
  language: MailLanguage
}

/** A link that works once: it verifies an address or sets a password. */
export interface AccountLinkRow {
  token_hash: string
  user_id: string
  purpose: 'verify' | 'reset'
  /** Where it was sent. Null for a link that an admin hands over. */
  address: string | null
  language: MailLanguage | null
  /** The admin who made it. */
  issued_by: string | null
  /** The `passwordStamp` of that time, so that any new password voids the link. */
  password_stamp: string
  expires_at: number
}

export const mailMigration: Migration = {
  name: 'mail',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('emails')
      .addColumn('user_id', key, (c) => c.primaryKey().notNull().references('users.id').onDelete('cascade'))
      .addColumn('address', 'text', (c) => c.notNull())
      .addColumn('address_key', key, (c) => c.notNull().unique())
      .addColumn('language', 'text', (c) => c.notNull())
      .execute()
    await schema
      .createTable('account_links')
      .addColumn('token_hash', key, (c) => c.primaryKey().notNull())
      .addColumn('user_id', key, (c) => c.notNull().references('users.id').onDelete('cascade'))
      .addColumn('purpose', 'text', (c) => c.notNull())
      .addColumn('address', 'text')
      .addColumn('language', 'text')
      .addColumn('issued_by', key)
      .addColumn('password_stamp', 'text', (c) => c.notNull())
      .addColumn('expires_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('account_links_by_user_id').on('account_links').column('user_id').execute()
  },
}
