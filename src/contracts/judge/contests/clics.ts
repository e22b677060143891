import { z } from 'zod'
import { Count, Id } from '../../common.ts'

export const MAX_FEED_BYTES = 256 * 1024 ** 2
export const MAX_IMPORTED_RUNS = 200_000

export const ContestImportQuery = z.object({
  unfinished: z.stringbool().default(false).describe('Take a feed that stops before its contest ends'),
})

export const ContestImport = z.object({
  id: Id,
  title: z.string(),
  is_new: z.boolean(),
  entrant_count: Count,
  problem_count: Count,
  run_count: Count,
  pending_count: Count.describe('Runs for which the feed has no verdict'),
  skipped_count: Count.describe("Submissions from outside the contest's time, or of a deleted team or problem"),
})
export type ContestImport = z.infer<typeof ContestImport>
