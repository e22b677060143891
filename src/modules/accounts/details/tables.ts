import type { SchoolDetails } from '../../../contracts/accounts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'

/** Apart from `users`, so that no read of a person carries them by accident. */
export interface DetailsRow extends SchoolDetails {
  user_id: string
  /** All of them, folded for search. */
  search_text: string
}

export const detailsMigration: Migration = {
  name: 'school details',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('school_details')
      .addColumn('user_id', key, (c) => c.primaryKey().notNull().references('users.id').onDelete('cascade'))
      .addColumn('real_name', 'text', (c) => c.notNull())
      .addColumn('college', 'text', (c) => c.notNull())
      .addColumn('major', 'text', (c) => c.notNull())
      .addColumn('class_name', 'text', (c) => c.notNull())
      .addColumn('year', 'text', (c) => c.notNull())
      .addColumn('search_text', 'text', (c) => c.notNull())
      .execute()
  },
}
