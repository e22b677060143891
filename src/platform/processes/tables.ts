import type { Migration } from '../db/migrations.ts'

/** One run of `serve` or `worker`. Its times are by the database's clock. */
export interface ProcessRow {
  id: string
  /** A `ProcessDescription`, as JSON. */
  description: string
  started_at: number
  seen_at: number
  has_ended: 0 | 1
}

export interface ProcessTables {
  processes: ProcessRow
}

export const processMigration: Migration = {
  name: 'processes',
  oldestVersion: '0.1.0',
  up: ({ schema }, { key }) =>
    schema
      .createTable('processes')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('description', 'text', (c) => c.notNull())
      .addColumn('started_at', 'bigint', (c) => c.notNull())
      .addColumn('seen_at', 'bigint', (c) => c.notNull())
      .addColumn('has_ended', 'smallint', (c) => c.notNull())
      .execute(),
}
