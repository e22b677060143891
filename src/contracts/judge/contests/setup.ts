import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, Moment, PageQuery } from '../../common.ts'
import { ProblemLabel } from '../problems.ts'
import {
  ContestEntry,
  ContestPhase,
  ContestProblemName,
  ContestRules,
  IoiScoring,
  MAX_CONTEST_PROBLEMS,
  MAX_IOI_WEIGHT,
  MAX_PENALTY_MINUTES,
  StaffRole,
} from './contests.ts'

export const MAX_CONTEST_TITLE_LENGTH = 200
export const MAX_CONTEST_DESCRIPTION_LENGTH = 20_000
export const MAX_TEAM_SIZE = 10
export const MAX_MEDALS = 1000
export const MAX_CONTEST_STAFF = 200

const Medals = z.number().int().min(0).max(MAX_MEDALS)

const ContestSettings = z.strictObject({
  title: z.string().trim().min(1).max(MAX_CONTEST_TITLE_LENGTH),
  description: z.string().max(MAX_CONTEST_DESCRIPTION_LENGTH).describe('Markdown, shown before the start too'),
  rules: ContestRules.describe('Fixed once there are runs. A change resets the weights'),
  ioi_scoring: IoiScoring,
  entry: ContestEntry,
  starts_at: Moment.describe('Fixed once there are runs'),
  ends_at: Moment,
  freezes_at: Moment.nullable().describe('Null for no freeze'),
  penalty_minutes: z.number().int().min(0).max(MAX_PENALTY_MINUTES),
  languages: z.array(z.string().min(1).max(100)).min(1).max(100).nullable().describe('Null allows every language'),
  max_team_size: z.number().int().min(1).max(MAX_TEAM_SIZE),
  opens_for_practice: z.boolean(),
  medals: z.strictObject({ gold: Medals, silver: Medals, bronze: Medals }),
})

export const NewContest = ContestSettings.partial().required({ title: true, starts_at: true, ends_at: true })
export type NewContest = z.infer<typeof NewContest>

export const ContestChange = ContestSettings.extend({ is_published: z.boolean() }).partial()
export type ContestChange = z.infer<typeof ContestChange>

export const NewStart = z.strictObject({ starts_at: Moment })
export const NewEnd = z.strictObject({ ends_at: Moment })

export const ContestQuery = PageQuery.extend({
  phase: ContestPhase.optional(),
  q: z.string().trim().max(100).optional().describe('Part of the title'),
  mine: z.stringbool().optional().describe('Only those that the caller made, entered or is on the staff of'),
})
export type ContestQuery = z.infer<typeof ContestQuery>

export const ProblemPlacement = z
  .strictObject({
    problem_id: Id.optional(),
    id: Id.optional().describe("Instead of `problem_id`: a place that the contest already has, as an imported one's"),
    label: ProblemLabel.optional().describe('A, B, C… by its position unless given'),
    color: z
      .string()
      .refine((color) => /^#[0-9a-f]{6}$/i.test(color), {
        message: 'Give a colour such as #ff8800',
        params: { code: 'invalid_balloon_color' },
      })
      .nullable()
      .optional()
      .describe('Unless given, it stays as it is'),
    weight: z
      .number()
      .int()
      .min(1)
      .max(MAX_IOI_WEIGHT)
      .optional()
      .describe('Unless given, it stays as it is, or is 1 under ICPC rules and 100 under IOI rules'),
  })
  .refine(({ id, problem_id }) => (id === undefined) !== (problem_id === undefined), {
    message: 'Give either problem_id or id',
    path: ['problem_id'],
  })
export type ProblemPlacement = z.infer<typeof ProblemPlacement>

export const ProblemPlacements = z.strictObject({ problems: z.array(ProblemPlacement).max(MAX_CONTEST_PROBLEMS) })

export const PlacedProblem = ContestProblemName.extend({
  problem_id: Id.nullable().describe('Null in an imported contest'),
  is_public: z.boolean().describe('Anyone can read it outside the contest, so it is no secret'),
  is_recalled: z.boolean().describe('It was added while public, and its owner has hidden it, so nobody can solve it'),
  has_tests: z.boolean(),
  has_runs: z.boolean().describe('Then it cannot be taken out'),
  can_manage: z.boolean(),
})
export type PlacedProblem = z.infer<typeof PlacedProblem>

export const ContestSetup = z.object({
  problems: z.array(PlacedProblem),
  entrant_count: Count,
  has_runs: z.boolean(),
  owner: Person.nullable(),
  is_mine: z.boolean().describe('The caller made it or is an admin, and so may delete it'),
})
export type ContestSetup = z.infer<typeof ContestSetup>

export const StaffMember = z.object({ user: Person, role: StaffRole })
export type StaffMember = z.infer<typeof StaffMember>

export const StaffParams = z.object({ id: Id, username: z.string().min(1).max(100) })
export const StaffChange = z.strictObject({ role: StaffRole })
