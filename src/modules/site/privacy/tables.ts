import type { Migration } from '../../../platform/db/migrations.ts'

/** A deleted account that one part has not finished erasing. The names go with the row. */
export interface ErasureRow {
  part: string
  user_id: string
  username: string
  display_name: string
}

export const erasuresMigration: Migration = {
  name: 'erasures',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('erasures')
      .addColumn('part', key, (c) => c.notNull())
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('username', 'text', (c) => c.notNull())
      .addColumn('display_name', 'text', (c) => c.notNull())
      .addPrimaryKeyConstraint('erasures_pk', ['part', 'user_id'])
      .execute()
    await schema.alterTable('reports').addColumn('owner_id', key).execute()
  },
}
