import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, Moment, Time } from '../../common.ts'
import { ProblemLabel } from '../problems.ts'
import { MAX_ASSIGNMENT_WEIGHT, MAX_EXTENSION_NOTE_LENGTH, MAX_LATE_MINUTES } from './assignment-limits.ts'
import { CourseRole, MAX_ASSIGNMENT_PROBLEMS } from './courses.ts'

export const AssignmentPhase = z.enum(['upcoming', 'open', 'late', 'closed'])
export type AssignmentPhase = z.infer<typeof AssignmentPhase>

const PenaltyUnit = z.enum(['once', 'day']).describe('`day` takes the penalty for each day that has begun')

export const AssignmentSummary = z.object({
  id: Id,
  course: z.object({ id: Id, title: z.string(), is_archived: z.boolean() }),
  title: z.string(),
  is_published: z.boolean(),
  is_exam: z.boolean(),
  opens_at: Time,
  due_at: Time.describe('The first moment that is late'),
  late_minutes: Count.describe('For how long after a deadline work is still taken'),
  late_penalty_percent: Count,
  late_penalty_per: PenaltyUnit,
  are_results_held: z.boolean().describe('Its students learn no verdict and no mark yet'),
  my_role: CourseRole,
  my_terms: z
    .object({ opens_at: Time, due_at: Time, closes_at: Time, is_extended: z.boolean() })
    .describe("With the caller's sitting and extension. The staff get the assignment's own"),
  phase: AssignmentPhase.describe('By `my_terms`'),
  problem_count: Count.nullable().describe('Null for a student before the opening'),
  my_progress: z
    .object({ tried_count: Count, solved_count: Count.nullable().describe('Null while results are held') })
    .nullable()
    .describe('In problems. Null for the staff'),
  submitter_count: Count.nullable().describe('How many students have sent anything. For the staff only'),
})
export type AssignmentSummary = z.infer<typeof AssignmentSummary>

export const Assignment = AssignmentSummary.extend({
  description: z.string().describe('Markdown'),
  description_html: z.string(),
  gives_partial_credit: z.boolean(),
  holds_results: z.boolean(),
  languages: z.array(z.string()).nullable().describe('Null follows the course'),
  allowed_languages: z.array(z.string()).nullable().describe("Its own or else the course's. Null allows all"),
  are_problems_open: z.boolean().describe('To the caller, now'),
  server_time: Time.describe('For countdowns'),
})
export type Assignment = z.infer<typeof Assignment>

export const AssignmentPlacement = z.strictObject({
  problem_id: Id,
  label: ProblemLabel.optional().describe('A, B, C… by its position unless given'),
  weight: z
    .number()
    .int()
    .min(1)
    .max(MAX_ASSIGNMENT_WEIGHT)
    .optional()
    .describe('The points for a full score. Unless given, it stays as it is, or is 100'),
  restores: z
    .boolean()
    .optional()
    .describe('Gives a recalled problem back to the assignment, if the caller manages it'),
})
export type AssignmentPlacement = z.infer<typeof AssignmentPlacement>

const Placements = z.array(AssignmentPlacement).max(MAX_ASSIGNMENT_PROBLEMS)
export const AssignmentPlacements = z.strictObject({ problems: Placements })

const AssignmentSettings = z.strictObject({
  title: z.string().trim().min(1).max(200),
  description: z.string().max(20_000).describe('Markdown, shown before the opening too'),
  is_published: z.boolean().describe('It needs a problem'),
  is_exam: z.boolean().describe('Fixed once a student has begun'),
  opens_at: Moment,
  due_at: Moment,
  late_minutes: z.number().int().min(0).max(MAX_LATE_MINUTES).describe('0 takes no late work. An exam takes none'),
  late_penalty_percent: z.number().int().min(0).max(100),
  late_penalty_per: PenaltyUnit,
  gives_partial_credit: z.boolean(),
  holds_results: z.boolean().describe('Until they are released or this is turned off. Turning it on holds them anew'),
  languages: z.array(z.string().min(1).max(100)).min(1).max(100).nullable().describe('Null follows the course'),
})

export const NewAssignment = AssignmentSettings.extend({ problems: Placements })
  .partial()
  .required({ title: true, opens_at: true, due_at: true })
export type NewAssignment = z.infer<typeof NewAssignment>

export const AssignmentChange = AssignmentSettings.partial()
export type AssignmentChange = z.infer<typeof AssignmentChange>

export const PlacedAssignmentProblem = z.object({
  id: Id,
  problem_id: Id,
  label: z.string(),
  title: z.string().describe('Empty once it is recalled'),
  titles: z.record(z.string(), z.string()).describe('`title` in other languages'),
  weight: Count,
  is_public: z.boolean().describe('Anyone can read it outside the course, so it is no secret'),
  is_recalled: z.boolean().describe('It was added while public, and its owner has hidden it, so nobody can solve it'),
  has_tests: z.boolean(),
  has_tries: z.boolean().describe('Then it cannot be taken out'),
  can_manage: z.boolean(),
})
export type PlacedAssignmentProblem = z.infer<typeof PlacedAssignmentProblem>

export const AssignmentSetup = z.object({ problems: z.array(PlacedAssignmentProblem) })
export type AssignmentSetup = z.infer<typeof AssignmentSetup>

export const Extension = z.object({
  user_id: Id,
  user: Person.nullable(),
  name: z.string().describe('As the course has it'),
  due_at: Time,
  note: z.string(),
})
export type Extension = z.infer<typeof Extension>

export const ExtensionChange = z.strictObject({
  due_at: Moment.describe("The student's own deadline. The late window follows it"),
  note: z.string().trim().max(MAX_EXTENSION_NOTE_LENGTH).default('').describe('For the staff only'),
})
export type ExtensionChange = z.infer<typeof ExtensionChange>

export const ExtensionParams = z.object({ id: Id, user_id: Id })
