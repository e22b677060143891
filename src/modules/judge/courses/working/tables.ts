import type { Verdict } from '../../../../contracts/verdicts.ts'
import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** A student's submission to an assignment. Marks are derived from these, the deadlines and the overrides alone. */
export interface TryRow {
  /** Its submission's. */
  id: string
  assignment_id: string
  assignment_problem_id: string
  user_id: string
  submitted_at: number
  /** Null while it is unjudged. */
  verdict: Verdict | null
  /** From 0 to 1: its share of the problem's full score. */
  share: number | null
}

export interface TryTables {
  assignment_tries: TryRow
}

export const placements: Placements<TryTables> = { assignment_tries: 'unsharded' }

const tries: Migration = {
  name: 'assignment-tries',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('assignment_tries')
      .addColumn('id', key, (c) => c.primaryKey().notNull().references('submissions.id'))
      .addColumn('assignment_id', key, (c) => c.notNull().references('assignments.id'))
      .addColumn('assignment_problem_id', key, (c) => c.notNull().references('assignment_problems.id'))
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('submitted_at', 'bigint', (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('share', 'double precision')
      .execute()
    const indexes = {
      assignment_tries_by_student: ['assignment_id', 'user_id', 'id'],
      assignment_tries_by_problem: ['assignment_problem_id', 'user_id', 'id'],
    }
    for (const [name, columns] of Object.entries(indexes)) {
      await schema.createIndex(name).on('assignment_tries').columns(columns).execute()
    }
  },
}

export const migrations: Migration[] = [tries]
