import type { Plan } from '../../../contracts/links/limits.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** An account without a row is on the free plan. */
export interface PlanRow {
  user_id: string
  plan: Plan
  override_per_hour: number | null
}

export interface LimitTables {
  link_plans: PlanRow
}

export const placements: Placements<LimitTables> = { link_plans: 'unsharded' }

export const migrations: Migration[] = [
  {
    name: 'link-plans',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('link_plans')
        .addColumn('user_id', key, (c) => c.primaryKey().notNull())
        .addColumn('plan', 'text', (c) => c.notNull())
        .addColumn('override_per_hour', 'integer')
        .execute()
    },
  },
]
