import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, pageOf, Time } from '../common.ts'

export const PLANS = ['free', 'pro', 'enterprise'] as const
export const Plan = z.enum(PLANS)
export type Plan = z.infer<typeof Plan>

export const MAX_PER_HOUR = 100_000_000

export const Allowance = z.object({
  may_create: z.boolean().describe('For a guest, whether anonymous creation is on'),
  default_domain: z.string().describe("What to send as a link's `domain` to mean the default one"),
  plan: Plan.nullable().describe('Null for a guest'),
  per_hour: Count.nullable().describe('Null when there is no limit'),
  remaining: Count.nullable().describe("The lesser of what the account and the caller's address have left"),
  resets_at: Time.nullable().describe('Null while nothing is counted'),
})
export type Allowance = z.infer<typeof Allowance>

export const PlanChoice = z.object({
  plan: Plan,
  override_per_hour: Count.min(0)
    .max(MAX_PER_HOUR)
    .nullable()
    .default(null)
    .describe("Links an hour, in place of the plan's number"),
})
export type PlanChoice = z.infer<typeof PlanChoice>

export const AccountPlan = z.object({
  user: Person,
  plan: Plan,
  override_per_hour: Count.nullable(),
  per_hour: Count.nullable().describe('Null for an admin'),
})
export type AccountPlan = z.infer<typeof AccountPlan>

export const AccountPlans = pageOf(AccountPlan).extend({
  plans: z.record(Plan, Count).describe('Links an hour on each plan'),
})
export type AccountPlans = z.infer<typeof AccountPlans>
