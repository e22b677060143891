import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface SolverRow {
  user_id: string
  /** Raised before each reading of what they have solved, so the highest version has the latest reading. */
  version: number
}

export interface RankingTables {
  solvers: SolverRow
}

export const placements: Placements<RankingTables> = { solvers: 'unsharded' }

const solvers: Migration = {
  name: 'solvers',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('solvers')
      .addColumn('user_id', key, (c) => c.primaryKey().notNull())
      .addColumn('version', 'integer', (c) => c.notNull())
      .execute()
    await schema
      .createIndex('submissions_solving')
      .on('submissions')
      .columns(['author_id', 'verdict', 'problem_id', 'created_at', 'is_withheld'])
      .execute()
  },
}

export const migrations: Migration[] = [solvers]
