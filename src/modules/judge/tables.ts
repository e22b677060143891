import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'
import * as problems from './problems/tables.ts'
import * as submissions from './submissions/tables.ts'

export type JudgeTables = problems.ProblemTables & submissions.SubmissionTables

export const placements: Placements<JudgeTables> = { ...problems.placements, ...submissions.placements }

export const migrations: Migration[] = [...problems.migrations, ...submissions.migrations]
