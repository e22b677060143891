import { z } from 'zod'
import { Count, Id, Time } from '../../common.ts'

/* The objects of the ICPC's Contest API, as far as they are given here. */

export const CLICS_VERSION = '2023-06'

const RelativeTime = z.string().describe('Such as 1:05:00.000')
const extension = (meaning: string): string => `Not in the standard. ${meaning}`

export const ClicsError = z.object({ code: z.number().int(), message: z.string() })

export const ClicsInfo = z.object({
  version: z.literal(CLICS_VERSION),
  version_url: z.string(),
  provider: z.object({ name: z.string(), version: z.string() }),
})

export const ClicsContest = z.object({
  id: Id,
  name: z.string(),
  formal_name: z.string(),
  start_time: Time,
  duration: RelativeTime,
  scoreboard_freeze_duration: RelativeTime.nullable(),
  scoreboard_type: z.enum(['pass-fail', 'score']),
  penalty_time: Count.optional(),
  adds_best_subtasks: z.literal(true).optional().describe(extension('A score is the sum of the best for each subtask')),
})
export type ClicsContest = z.infer<typeof ClicsContest>

export const ClicsState = z.object({
  started: Time.nullable(),
  frozen: Time.nullable(),
  ended: Time.nullable(),
  thawed: Time.nullable(),
  finalized: Time.nullable(),
  end_of_updates: Time.nullable(),
})
export type ClicsState = z.infer<typeof ClicsState>

export const ClicsAccount = z.object({
  id: Id,
  username: z.string(),
  name: z.string(),
  type: z.enum(['team', 'judge', 'admin', 'staff']).nullable(),
  team_id: Id.nullable(),
})
export type ClicsAccount = z.infer<typeof ClicsAccount>

/** Each after those that it refers to. */
export const CLICS_COLLECTIONS = {
  'judgement-types': z.object({ id: Id, name: z.string(), penalty: z.boolean(), solved: z.boolean() }),
  languages: z.object({ id: Id, name: z.string(), entry_point_required: z.boolean(), extensions: z.array(z.string()) }),
  problems: z.object({
    id: Id,
    label: z.string(),
    name: z.string(),
    ordinal: Count,
    rgb: z.string().optional(),
    time_limit: z.number().optional(),
    test_data_count: Count,
    max_score: z.number().optional(),
    weight: Count.optional().describe(extension('What a solve counts for, if not 1')),
  }),
  groups: z.object({ id: Id, name: z.string() }),
  organizations: z.object({
    id: Id,
    name: z.string(),
    formal_name: z.string().nullable(),
    country: z.string().nullable(),
  }),
  teams: z.object({
    id: Id,
    icpc_id: z.string().nullable(),
    name: z.string(),
    label: z.string(),
    organization_id: Id.nullable(),
    group_ids: z.array(Id),
    hidden: z.boolean(),
    unofficial: z.literal(true).optional().describe(extension('It is hidden only because it has no rank')),
  }),
  submissions: z.object({
    id: Id,
    language_id: Id,
    problem_id: Id,
    team_id: Id,
    time: Time,
    contest_time: RelativeTime,
    entry_point: z.null(),
    files: z
      .array(z.object({ href: z.string(), filename: z.string(), mime: z.string() }))
      .describe('Only for the jury'),
  }),
  judgements: z.object({
    id: Id,
    submission_id: Id,
    judgement_type_id: Id,
    score: z.number().optional(),
    subtask_scores: z.record(z.string(), z.number()).optional().describe(extension('The points, by subtask')),
    start_time: Time,
    start_contest_time: RelativeTime,
    end_time: Time,
    end_contest_time: RelativeTime,
  }),
  clarifications: z.object({
    id: Id,
    from_team_id: Id.nullable(),
    to_team_id: Id.nullable(),
    reply_to_id: Id.nullable(),
    problem_id: Id.nullable(),
    text: z.string(),
    time: Time,
    contest_time: RelativeTime,
  }),
  awards: z.object({ id: Id, citation: z.string(), team_ids: z.array(Id) }),
}
export type ClicsCollection = keyof typeof CLICS_COLLECTIONS
export type ClicsObject<Type extends ClicsCollection> = z.infer<(typeof CLICS_COLLECTIONS)[Type]>

export const ClicsAccess = z.object({
  capabilities: z.array(z.string()),
  endpoints: z.array(z.object({ type: z.string(), properties: z.array(z.string()) })),
})

export const ClicsScoreRow = z.object({
  rank: Count,
  team_id: Id,
  score: z.union([
    z.object({ num_solved: Count, total_time: Count, time: Count.optional() }),
    z.object({ score: z.number() }),
  ]),
  problems: z.array(
    z.object({
      problem_id: Id,
      num_judged: Count,
      num_pending: Count,
      solved: z.boolean().optional(),
      score: z.number().optional(),
      time: Count.optional(),
    }),
  ),
})
export type ClicsScoreRow = z.infer<typeof ClicsScoreRow>

export const ClicsScoreboard = z.object({
  time: Time,
  contest_time: RelativeTime,
  state: ClicsState,
  rows: z.array(ClicsScoreRow),
})

export const ClicsEvent = z.object({ type: z.string(), id: Id.nullable(), data: z.unknown(), token: z.string() })

export const ClicsQuery = z.object({
  view: z.literal('public').optional().describe('What a spectator would get, whoever asks'),
})
export type ClicsQuery = z.infer<typeof ClicsQuery>

export const ClicsScoreboardQuery = ClicsQuery.extend({ group_id: Id.optional() })

export const ClicsFeedQuery = ClicsQuery.extend({
  since_token: z.string().max(1000).optional().describe('That of the last event that you got'),
  stream: z.stringbool().default(true).describe('`false` ends the answer once it is up to date'),
})
export type ClicsFeedQuery = z.infer<typeof ClicsFeedQuery>
