import { sql } from 'kysely'
import type { Run } from '../../../contracts/judge/runs.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface RunRow {
  id: string
  author_id: string
  problem_id: string
  problem_version: number
  contest_id: string | null
  assignment_id: string | null
  language: string
  kind: Run['kind']
  /** Nothing changes once it is `done`. */
  status: Run['status']
  /** This and `input` are emptied when it is done. */
  source: string
  input: string
  /** As the grader gave it. */
  verdict: Verdict | null
  /** JSON: a `JudgingDetails`. */
  details: string | null
  created_at: number
}

export interface RunTables {
  runs: RunRow
}

export const placements: Placements<RunTables> = { runs: 'unsharded' }

const runs: Migration = {
  name: 'runs',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('runs')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('author_id', key, (c) => c.notNull())
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id').onDelete('cascade'))
      .addColumn('problem_version', 'integer', (c) => c.notNull())
      .addColumn('contest_id', key)
      .addColumn('assignment_id', key)
      .addColumn('language', key, (c) => c.notNull())
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('status', key, (c) => c.notNull())
      .addColumn('source', 'text', (c) => c.notNull())
      .addColumn('input', 'text', (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('details', 'text')
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('runs_by_author').on('runs').columns(['author_id', 'id']).execute()
    await schema.createIndex('runs_by_age').on('runs').column('created_at').execute()
    await schema
      .createIndex('runs_in_flight')
      .unique()
      .on('runs')
      .column('author_id')
      .where(sql.ref('status'), '!=', 'done')
      .execute()
  },
}

export const migrations: Migration[] = [runs]
