import { z } from 'zod'
import { MINUTE_MS } from '../../../../../platform/clock.ts'
import { parseAbsoluteTime, parseRelativeTime } from '../times.ts'

/* What an import takes from each kind of object, in any version of the standard. Times become milliseconds. */

const MAX_NAME_LENGTH = 200

const Id = z
  .union([z.string(), z.number()], 'must be an id')
  .transform(String)
  .refine((id) => /^[^\p{Cc}]{1,100}$/u.test(id), 'must have 1 to 100 printable characters')

const Name = z
  .union([z.string(), z.number()], 'must be text')
  .transform((name) => [...String(name).slice(0, 2 * MAX_NAME_LENGTH)].slice(0, MAX_NAME_LENGTH).join(''))
  .transform((name) => name.replace(/\p{Cc}+/gu, ' ').trim() || undefined)
  .nullish()

function time(parse: (text: string) => number | undefined, example: string): z.ZodType<number> {
  const message = `must be a time such as ${example}`
  return z.string(message).transform(parse).pipe(z.number(message))
}

const Moment = time(parseAbsoluteTime, '2025-03-02T09:30:00+01:00')
const Span = time(parseRelativeTime, '5:00:00')
const Flag = z.boolean().nullish()
const Score = z.number().min(0).nullish()

export const FEED_OBJECTS = {
  contest: z.object({
    id: Id,
    name: Name,
    formal_name: Name,
    start_time: Moment.nullish(),
    duration: Span,
    scoreboard_freeze_duration: Span.nullish(),
    scoreboard_type: z.enum(['pass-fail', 'score']).nullish(),
    penalty_time: z
      .union(
        [z.number().transform((minutes) => minutes * MINUTE_MS), Span],
        'must be a number of minutes or a time such as 0:20:00',
      )
      .nullish(),
    adds_best_subtasks: Flag,
  }),
  state: z.object({
    started: Moment.nullish(),
    frozen: Moment.nullish(),
    ended: Moment.nullish(),
    thawed: Moment.nullish(),
    finalized: Moment.nullish(),
  }),
  'judgement-types': z.object({ id: Id, name: Name, solved: Flag, penalty: Flag }),
  problems: z.object({
    id: Id,
    label: Name,
    name: Name,
    ordinal: z.number().nullish(),
    rgb: z.string().max(100).nullish(),
    max_score: Score,
    weight: z.int().min(0).nullish(),
  }),
  groups: z.object({ id: Id, name: Name, hidden: Flag }),
  organizations: z.object({ id: Id, name: Name, formal_name: Name, country: Name }),
  teams: z.object({
    id: Id,
    icpc_id: Name,
    name: Name,
    display_name: Name,
    organization_id: z.union([z.literal(''), Id]).nullish(),
    group_ids: z.array(Id).max(100).nullish(),
    hidden: Flag,
    unofficial: Flag,
  }),
  submissions: z.object({
    id: Id,
    team_id: Id.nullish(),
    problem_id: Id,
    language_id: Id.nullish(),
    time: Moment.nullish(),
    contest_time: Span.nullish(),
  }),
  judgements: z.object({
    id: Id,
    submission_id: Id,
    judgement_type_id: Id.nullish(),
    score: Score,
    subtask_scores: z.record(z.string().max(MAX_NAME_LENGTH), z.number().min(0)).nullish(),
    current: Flag,
    /** DOMjudge's word for `current`, before the standard had one. */
    valid: Flag,
    start_time: Moment.nullish(),
    end_time: Moment.nullish(),
  }),
  awards: z.object({
    id: Id,
    team_ids: z
      .array(Id)
      .transform((ids) => ids.length)
      .nullish(),
  }),
}

export type FeedType = keyof typeof FEED_OBJECTS

/** With the line that last described it. */
export type FeedObject<Type extends FeedType> = z.infer<(typeof FEED_OBJECTS)[Type]> & { line: number }
