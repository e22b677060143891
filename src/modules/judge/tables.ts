import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'
import * as contests from './contests/tables.ts'
import * as courses from './courses/tables.ts'
import * as leverage from './leverage/tables.ts'
import * as problems from './problems/tables.ts'
import * as ranking from './ranking/tables.ts'
import * as rejudging from './rejudging/tables.ts'
import * as runs from './runs/tables.ts'
import * as similarity from './similarity/tables.ts'
import * as submissions from './submissions/tables.ts'

export type JudgeTables = problems.ProblemTables &
  submissions.SubmissionTables &
  rejudging.RejudgeTables &
  ranking.RankingTables &
  runs.RunTables &
  contests.ContestTables &
  courses.CourseTables &
  similarity.SimilarityTables &
  leverage.LeverageTables

export const placements: Placements<JudgeTables> = {
  ...problems.placements,
  ...submissions.placements,
  ...rejudging.placements,
  ...ranking.placements,
  ...runs.placements,
  ...contests.placements,
  ...courses.placements,
  ...similarity.placements,
  ...leverage.placements,
}

export const migrations: Migration[] = [
  ...problems.migrations,
  ...submissions.migrations,
  ...rejudging.migrations,
  ...ranking.migrations,
  ...runs.migrations,
  ...contests.migrations,
  ...courses.migrations,
  ...similarity.migrations,
  ...leverage.migrations,
]
