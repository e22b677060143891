import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface LeverageTables {
  /** Each commits with what was made of that row, so nothing arrives twice, not even after it is deleted here. */
  leverage_rows: { source_table: string; source_id: number }
  /** What the first run settled, and every later one must agree with. */
  leverage_terms: { name: string; value: string }
}

export const placements: Placements<LeverageTables> = { leverage_rows: 'unsharded', leverage_terms: 'unsharded' }

const leverage: Migration = {
  name: 'leverage',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('leverage_rows')
      .addColumn('source_table', key, (c) => c.notNull())
      .addColumn('source_id', 'integer', (c) => c.notNull())
      .addPrimaryKeyConstraint('leverage_rows_key', ['source_table', 'source_id'])
      .execute()
    await schema
      .createTable('leverage_terms')
      .addColumn('name', key, (c) => c.primaryKey().notNull())
      .addColumn('value', 'text', (c) => c.notNull())
      .execute()
  },
}

export const migrations: Migration[] = [leverage]
