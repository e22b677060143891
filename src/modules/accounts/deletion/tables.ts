import type { Migration } from '../../../platform/db/migrations.ts'

/** The username of a deleted account, which nobody else may take. */
export interface RetiredNameRow {
  name_hash: string
  /** Of the external id of an app's user, who may have the name back. */
  heir_hash: string | null
}

export const deletionMigration: Migration = {
  name: 'deletion',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema.alterTable('users').addColumn('deleted_at', 'bigint').execute()
    await schema
      .createTable('retired_names')
      .addColumn('name_hash', key, (c) => c.primaryKey().notNull())
      .addColumn('heir_hash', 'text')
      .execute()
  },
}
