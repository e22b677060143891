import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, pageOf, Time } from '../common.ts'
import { ProblemName } from './problems.ts'

export const Standing = z.object({
  rank: Count.describe('Equals share a rank and leave a gap'),
  user: Person,
  solved_count: Count,
})
export type Standing = z.infer<typeof Standing>

export const RankingPage = pageOf(Standing).extend({
  total_count: Count,
  me: Standing.nullable().describe('Null until you have solved a public problem'),
})
export type RankingPage = z.infer<typeof RankingPage>

export const SolverParams = z.object({ username: z.string().min(1).max(100).describe('Or `me`') })

export const Solver = Standing.extend({ rank: Standing.shape.rank.nullable() })
export type Solver = z.infer<typeof Solver>

export const SolvedProblem = ProblemName.extend({
  solved_at: Time.describe('When the first accepted submission was sent'),
})
export type SolvedProblem = z.infer<typeof SolvedProblem>

export const ActivityQuery = z.object({
  time_zone: z.string().max(100).default('UTC').describe('Such as `Asia/Tokyo`'),
})

export const Activity = z.object({
  days: z
    .array(z.object({ date: z.string().meta({ format: 'date' }), submission_count: Count, accepted_count: Count }))
    .describe('The last 365, ending with today'),
})
export type Activity = z.infer<typeof Activity>
