import { z } from 'zod'
import { Count, Id } from '../../common.ts'
import { ContestGroup, ContestProblemName } from './contests.ts'
import { BoardView, ScoreCell, ScoreRow } from './scoreboard.ts'

export const MAX_LISTED_WINNERS = 100
export const MAX_REVEALED_ENTRANTS = 500
export const MAX_REVEALED_CELLS = 5000

export const Medal = z.enum(['gold', 'silver', 'bronze'])
export type Medal = z.infer<typeof Medal>

export const AwardName = z.object({
  kind: z.enum(['winner', ...Medal.options, 'first_solve', 'group_winner']),
  problem_id: Id.nullable().describe('Of a first solve: one of `problems`'),
  group_id: Id.nullable().describe("Of a group's winner: one of `groups`"),
})
export type AwardName = z.infer<typeof AwardName>

export const Winner = ScoreRow.pick({
  id: true,
  rank: true,
  name: true,
  organisation: true,
  solved: true,
  penalty: true,
  score: true,
}).extend({ minute: Count.nullable().describe('Of a first solve') })
export type Winner = z.infer<typeof Winner>

export const Award = AwardName.extend({
  winners: z.array(Winner).describe(`Best first, and at most ${MAX_LISTED_WINNERS}`),
  winner_count: Count,
})
export type Award = z.infer<typeof Award>

export const AwardsQuery = z.object({ view: BoardView.default('public') })

export const Awards = z.object({
  awards: z.array(Award).describe('In the public view, empty until the end'),
  is_frozen: z.boolean().describe('They follow a frozen scoreboard, and may change at the thaw'),
  problems: z.array(ContestProblemName),
  groups: z.array(ContestGroup),
})
export type Awards = z.infer<typeof Awards>

export const Readiness = z.object({
  has_ended: z.boolean(),
  unjudged_runs: Count,
  judge_errors: Count,
  open_rejudges: Count,
  unanswered_questions: Count.describe('They do not stand in the way'),
  can_finalize: z.boolean(),
})
export type Readiness = z.infer<typeof Readiness>

export const Reopening = z.object({ reason: z.string().trim().min(1).max(500).describe('For the audit log') })

export const ResultsQuery = z.object({
  ranks: z
    .enum(['icpc', 'all'])
    .default('icpc')
    .describe('`icpc` ranks as the World Finals do. `all` gives everyone their rank on the scoreboard'),
})
export type ResultsQuery = z.infer<typeof ResultsQuery>

export const RevealQuery = z.object({ group_id: Id.optional().describe("That group's own ceremony") })
export type RevealQuery = z.infer<typeof RevealQuery>

const SortKey = z.number().describe('The lower is the better, and equals share a rank')

const FinalRank = Count.nullable().describe('It may be below that of an equal row above, which has yet to pull ahead')

export const RevealRow = ScoreRow.extend({ sort_key: SortKey })
export type RevealRow = z.infer<typeof RevealRow>

export const RevealStep = z.discriminatedUnion('kind', [
  z
    .object({
      kind: z.literal('cell'),
      entrant_id: Id,
      cell: ScoreCell,
      totals: RevealRow.pick({ solved: true, penalty: true, score: true, last_solved_minute: true, sort_key: true }),
      position: Count.describe('Where the row stands afterwards, from 0'),
    })
    .describe('One pending cell shows its result'),
  z.object({ kind: z.literal('awards'), entrant_id: Id, rank: FinalRank, awards: z.array(AwardName) }),
  z.object({ kind: z.literal('place'), entrant_id: Id, rank: FinalRank }).describe("The row's place is final"),
])
export type RevealStep = z.infer<typeof RevealStep>

export const Reveal = z.object({
  digest: z.string().describe('Changes when the steps do'),
  problems: z.array(ContestProblemName),
  groups: z.array(ContestGroup),
  rows: z.array(RevealRow).describe('The finalists as they stood at the freeze, best first'),
  steps: z.array(RevealStep),
  total_count: Count.describe('Everyone on the scoreboard. In a large contest only the best are finalists'),
  pending_count: Count.describe('Runs that have no verdict yet, so the result may still change'),
})
export type Reveal = z.infer<typeof Reveal>
