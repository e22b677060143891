import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'
import * as problems from './problems/tables.ts'
import * as runs from './runs/tables.ts'
import * as submissions from './submissions/tables.ts'

export type JudgeTables = problems.ProblemTables & submissions.SubmissionTables & runs.RunTables

export const placements: Placements<JudgeTables> = {
  ...problems.placements,
  ...submissions.placements,
  ...runs.placements,
}

export const migrations: Migration[] = [...problems.migrations, ...submissions.migrations, ...runs.migrations]
