import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, PageQuery, Time } from '../../common.ts'
import { ContestProblemName, EntrantName } from './contests.ts'
import { MAX_CLARIFICATION_LENGTH } from './desk-limits.ts'

const Text = z.string().trim().min(1).max(MAX_CLARIFICATION_LENGTH).describe('Plain text')
const ProblemId = Id.nullish().describe('Its place in the contest. Without it, the subject is general')

export const ProblemMark = ContestProblemName.omit({ weight: true })
export type ProblemMark = z.infer<typeof ProblemMark>

export const Clarification = z.object({
  id: Id,
  kind: z.enum(['question', 'answer', 'announcement']),
  is_public: z.boolean(),
  problem: ProblemMark.nullable(),
  text: z.string(),
  question: z
    .object({ id: Id.nullable().describe('For its asker and the jury'), text: z.string() })
    .nullable()
    .describe('What an answer answers'),
  entrant: EntrantName.nullable().describe('Who asked, or is told. Only it and the jury learn this'),
  author: Person.nullable().describe('For the jury'),
  is_unread: z.boolean(),
  created_at: Time,
})
export type Clarification = z.infer<typeof Clarification>

export const ClarificationQuery = PageQuery.extend({
  show: z
    .enum(['messages', 'unanswered'])
    .default('messages')
    .describe('`messages`: what the jury has said, newest first. `unanswered`: waiting questions, oldest first'),
  problem_id: Id.optional(),
})
export type ClarificationQuery = z.infer<typeof ClarificationQuery>

export const DeskSummary = z.object({
  unread_count: Count.describe("Of the jury's messages, for those who are not the jury"),
  unanswered_count: Count.describe('Of the questions that the caller may read'),
  newest_unread: Clarification.nullable(),
  may_ask: z.boolean(),
  problems: z.array(ProblemMark).describe('Those that a new message may name'),
})
export type DeskSummary = z.infer<typeof DeskSummary>

export const NewQuestion = z.object({ problem_id: ProblemId, text: Text })
export type NewQuestion = z.infer<typeof NewQuestion>

export const NewAnnouncement = NewQuestion.extend({ entrant_id: Id.nullish().describe('Tells only this entrant') })
export type NewAnnouncement = z.infer<typeof NewAnnouncement>

export const NewAnswer = z.object({
  text: Text,
  is_public: z.boolean().default(false).describe('Everyone reads it with the question, but not who asked'),
  question_text: Text.optional().describe('Rewords the question for a public answer'),
  is_follow_up: z
    .boolean()
    .default(false)
    .describe('Needed for a second answer, so that two judges cannot both give the first'),
})
export type NewAnswer = z.infer<typeof NewAnswer>

export const ClarificationParams = z.object({ id: Id, clarification_id: Id })

export const ReadMark = z.object({ up_to: Id.describe('The newest message that was read') })

export const BalloonStep = z.enum(['waiting', 'claimed', 'delivered'])
export type BalloonStep = z.infer<typeof BalloonStep>

export const Balloon = z.object({
  entrant: EntrantName.extend({ room: z.string(), seat: z.string() }),
  problem: ProblemMark,
  state: BalloonStep,
  solved_at: Time.nullable().describe('Null once it is no longer due'),
  runner: Person.nullable(),
  is_first_for_problem: z.boolean(),
  is_first_in_contest: z.boolean(),
  earned: z.array(ProblemMark).describe("All the entrant's balloons, in the order of solving"),
})
export type Balloon = z.infer<typeof Balloon>

export const BalloonQuery = PageQuery.extend({
  show: z
    .enum(['open', 'delivered', 'revoked'])
    .default('open')
    .describe(
      '`open`: oldest first. `delivered`: newest first. `revoked`: handed out or on its way, but no longer due',
    ),
  room: z.string().min(1).max(200).optional(),
  group_id: Id.optional(),
})
export type BalloonQuery = z.infer<typeof BalloonQuery>

export const BalloonParams = z.object({ id: Id, entrant_id: Id, problem_id: Id })
export const BalloonChange = z.object({ state: BalloonStep })

export const Rooms = z.object({ rooms: z.array(z.string()) })
export type Rooms = z.infer<typeof Rooms>
