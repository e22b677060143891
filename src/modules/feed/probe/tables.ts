import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** Kept in the database because a worker, which may be the one to run the probe, serves no metrics. */
export interface ProbeCountRow {
  name: string
  total: number
}

export interface ProbeTables {
  probe_counts: ProbeCountRow
}

export const placements: Placements<ProbeTables> = { probe_counts: 'unsharded' }

export const migrations: Migration[] = [
  {
    name: 'probe',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('probe_counts')
        .addColumn('name', key, (c) => c.primaryKey().notNull())
        .addColumn('total', 'bigint', (c) => c.notNull())
        .execute()
    },
  },
]
