import { z } from 'zod'
import { Count } from './common.ts'
import { ContestSummary } from './judge/contests/contests.ts'
import { ProblemName } from './judge/problems.ts'

const SolvesCard = z.object({
  kind: z.literal('solves'),
  problems: z.array(ProblemName).describe('What the author solved for the first time, oldest first'),
})
export type SolvesCard = z.infer<typeof SolvesCard>

const ResultCard = z.object({
  kind: z.literal('result'),
  contest: ContestSummary.pick({ id: true, title: true, rules: true }),
  team: z.string().nullable().describe('Its name, in a contest for teams'),
  rank: Count.nullable().describe('Null for an unofficial entrant'),
  ranked_count: Count.describe('The official entrants on the scoreboard'),
  solved: Count,
  problem_count: Count,
  score: z.number(),
})
export type ResultCard = z.infer<typeof ResultCard>

const ContestCard = z.object({
  kind: z.literal('contest'),
  contest: ContestSummary.pick({ id: true, title: true, rules: true, phase: true, starts_at: true, ends_at: true }),
})
export type ContestCard = z.infer<typeof ContestCard>

/** Facts and no sentences, so that each reader gets them in their own language. */
export const Card = z.discriminatedUnion('kind', [SolvesCard, ResultCard, ContestCard])
export type Card = z.infer<typeof Card>

export const PostCard = z
  .discriminatedUnion('kind', [...Card.options, z.object({ kind: z.literal('unavailable') })])
  .describe('What the judge says now. With nothing to show it is `unavailable`, and only the author gets the post')
export type PostCard = z.infer<typeof PostCard>

/** All that a post stores of its card. The facts are read anew for every reader. */
export interface CardSource {
  kind: Card['kind']
  /** Of problems, or of one contest. */
  ids: string[]
}

export interface CardRequest extends CardSource {
  authorId: string
}

export const ActivitySharing = z.object({
  solves: z.boolean().describe('First solves of public problems, in one post a day'),
  results: z.boolean().describe('Results of open contests, once they have ended and are not frozen'),
})
export type ActivitySharing = z.infer<typeof ActivitySharing>

export const ActivitySharingChange = z.strictObject(ActivitySharing.shape).partial()
export type ActivitySharingChange = z.infer<typeof ActivitySharingChange>
