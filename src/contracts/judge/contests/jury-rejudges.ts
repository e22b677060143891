import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, pageOf, Time } from '../../common.ts'
import { VERDICTS } from '../../verdicts.ts'
import { Rejudge, RejudgeOutcome } from '../rejudges.ts'
import { ContestProblemName, EntrantName } from './contests.ts'
import { JuryRun, Points, Reason, RunFilter } from './jury.ts'

export const MAX_OPEN_REJUDGES = 20

const Verdict = z.enum(VERDICTS)

export const ContestRejudgeParams = z.object({ id: Id, rejudge_id: Id })

/** Strict, because a misspelt filter would otherwise rejudge more than was meant. */
export const ContestRejudgeFilter = z.strictObject({
  ...RunFilter.shape,
  run_id: Id.optional().describe('Only this one'),
})
export type ContestRejudgeFilter = z.infer<typeof ContestRejudgeFilter>

export const ContestRejudgeCount = z.object({
  count: Count.describe('Runs that have a source, and whose verdict is not overridden'),
  overridden_count: Count.describe('How many `includes_overridden` would add'),
})
export type ContestRejudgeCount = z.infer<typeof ContestRejudgeCount>

export const NewContestRejudge = ContestRejudgeFilter.extend({
  includes_overridden: z.boolean().default(false).describe('Also replace verdicts that the jury gave'),
  reason: Reason,
})
export type NewContestRejudge = z.infer<typeof NewContestRejudge>

export const ContestRejudge = Rejudge.omit({ submission_id: true, author: true }).extend({
  status: z
    .enum(['judging', 'ready', 'applying', 'applied', 'cancelled'])
    .describe('Nothing counts until one that is `ready` is applied'),
  problem: ContestProblemName.nullable().describe('Null when it covers every problem'),
  entrant: EntrantName.nullable(),
  run_id: Id.nullable(),
  includes_overridden: z.boolean(),
  reason: z.string(),
  applied_count: Count.describe('How many of its runs applying has dealt with'),
  decided_by: Person.nullable().describe('Who applied or cancelled it'),
  decided_at: Time.nullable(),
})
export type ContestRejudge = z.infer<typeof ContestRejudge>

export const RejudgedRun = z.object({
  run: JuryRun.describe('As it is now'),
  judging: Count.describe('The number of the judging that this rejudge made'),
  outcome: RejudgeOutcome,
  verdict_before: Verdict.nullable(),
  score_before: Points,
  verdict: Verdict.nullable(),
  score: Points,
  is_superseded: z.boolean().describe('A later override or rejudge counts instead'),
})
export type RejudgedRun = z.infer<typeof RejudgedRun>

export const Placing = z.object({
  rank: Count.nullable().describe('Null for an unofficial entrant'),
  solved: Count,
  penalty: Count,
  score: z.number(),
})
export type Placing = z.infer<typeof Placing>

export const RankChange = z.object({
  entrant: EntrantName,
  before: Placing,
  after: Placing,
  is_rescored: z.boolean().describe('Its own result would change. Otherwise it only passes others or is passed'),
})
export type RankChange = z.infer<typeof RankChange>

export const RejudgeEffect = pageOf(RankChange).extend({
  total_count: Count.describe('Entrants whose rank or result would change'),
  rescored_count: Count.describe('Those of them whose own result would'),
})
export type RejudgeEffect = z.infer<typeof RejudgeEffect>
