import { z } from 'zod'
import { Count, Id, Time } from '../../common.ts'

export const MAX_CONTEST_MINUTES = 31 * 24 * 60
export const MAX_CONTEST_PROBLEMS = 50
export const MAX_PENALTY_MINUTES = 1000
/** Under ICPC rules. It keeps a row's weights, penalty and last solve within one exact number. */
export const MAX_ICPC_WEIGHT = 100
export const MAX_IOI_WEIGHT = 10_000
export const MAX_ENTRANTS = 50_000
export const MAX_GROUPS = 200
export const MAX_GROUPS_PER_ENTRANT = 5

export const ContestRules = z.enum(['icpc', 'ioi'])
export type ContestRules = z.infer<typeof ContestRules>

export const IoiScoring = z.enum(['best_submission', 'best_subtask'])
export type IoiScoring = z.infer<typeof IoiScoring>

export const ContestEntry = z
  .enum(['public', 'registration', 'invitation'])
  .describe('`public`: a first submission enters you. `invitation`: outsiders cannot see the contest at all')
export type ContestEntry = z.infer<typeof ContestEntry>

export const ContestPhase = z.enum(['upcoming', 'running', 'ended'])
export type ContestPhase = z.infer<typeof ContestPhase>

/** Each may do all that those before it may. */
export const STAFF_ROLES = ['runner', 'judge', 'organiser'] as const
export const StaffRole = z
  .enum(STAFF_ROLES)
  .describe('A runner hands out balloons, a judge also sees and rules on every run, an organiser also sets up')
export type StaffRole = z.infer<typeof StaffRole>

export const EntrantName = z.object({ id: Id, name: z.string() })
export type EntrantName = z.infer<typeof EntrantName>

export const ContestGroup = z.object({ id: Id, name: z.string() })
export type ContestGroup = z.infer<typeof ContestGroup>

export const ContestProblemName = z.object({
  id: Id.describe('Its place in the contest, not the problem itself'),
  label: z.string(),
  title: z.string(),
  color: z.string().nullable().describe('Such as #ff8800'),
  weight: Count.describe('ICPC: what a solve counts for. IOI: the points for a full score'),
})
export type ContestProblemName = z.infer<typeof ContestProblemName>

export const ContestSummary = z.object({
  id: Id,
  title: z.string(),
  rules: ContestRules,
  entry: ContestEntry,
  is_published: z.boolean().describe('Until it is, only its staff see it'),
  phase: ContestPhase,
  starts_at: Time,
  ends_at: Time,
  freezes_at: Time.nullable().describe('Runs sent from then on show as pending until the thaw'),
  is_frozen: z.boolean(),
  thawed_at: Time.nullable(),
  finalized_at: Time.nullable(),
  my_role: StaffRole.nullable(),
  my_entrant: EntrantName.extend({ is_disqualified: z.boolean() }).nullable(),
})
export type ContestSummary = z.infer<typeof ContestSummary>

export const Contest = ContestSummary.extend({
  description: z.string().describe('Markdown'),
  description_html: z.string(),
  ioi_scoring: IoiScoring,
  penalty_minutes: Count,
  languages: z.array(z.string()).nullable().describe('Null allows every language'),
  max_team_size: Count,
  opens_for_practice: z.boolean().describe('Its hidden problems become public when it ends'),
  medals: z.object({ gold: Count, silver: Count, bronze: Count }),
  is_imported: z.boolean().describe('Its runs were recorded elsewhere, and have no source'),
  server_time: Time.describe('For countdowns'),
})
export type Contest = z.infer<typeof Contest>

/** What a contest's live topics carry: what to read again. */
export interface ContestEvent {
  kind: 'contest' | 'scoreboard' | 'runs' | 'clarifications' | 'balloons' | 'rejudges' | 'entrants'
}
