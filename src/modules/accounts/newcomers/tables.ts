import type { Migration } from '../../../platform/db/migrations.ts'

/** The key under which another system hashed its passwords. The database alone does not reveal it. */
export interface OldPasswordKeyRow {
  name: string
  sealed: string
}

export const oldPasswordKeysMigration: Migration = {
  name: 'old password keys',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('old_password_keys')
      .addColumn('name', key, (c) => c.primaryKey().notNull())
      .addColumn('sealed', 'text', (c) => c.notNull())
      .execute()
  },
}
