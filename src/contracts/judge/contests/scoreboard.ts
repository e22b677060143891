import { z } from 'zod'
import { Count, Id, PageQuery, pageOf } from '../../common.ts'
import { ContestGroup, ContestProblemName } from './contests.ts'

export const ScoreCell = z.object({
  problem_id: Id.describe('One of `problems`'),
  tries: Count.describe('Judged runs that count, up to and with the one that gave a full score'),
  pending: Count.describe('Runs that are unjudged, JE or frozen'),
  solved_minute: Count.nullable(),
  score: z.number(),
  is_first: z.boolean().describe('The first official entrant to solve it, in the whole contest'),
})
export type ScoreCell = z.infer<typeof ScoreCell>

export const ScoreRow = z.object({
  id: Id.describe("The entrant's"),
  rank: Count.nullable().describe('Equals share one and leave a gap. Null for an unofficial entrant'),
  name: z.string(),
  organisation: z.string().nullable(),
  group_ids: z.array(Id),
  is_official: z.boolean(),
  solved: Count,
  penalty: Count.describe('In minutes. Always 0 under IOI rules'),
  score: z.number().describe('ICPC: the weights of the solved problems. IOI: the points'),
  last_solved_minute: Count.nullable(),
  cells: z.array(ScoreCell).describe('Only of the problems that were tried'),
})
export type ScoreRow = z.infer<typeof ScoreRow>

export const BoardView = z.enum(['public', 'jury'])
export type BoardView = z.infer<typeof BoardView>

export const ScoreboardQuery = PageQuery.extend({
  cursor: PageQuery.shape.cursor.describe('How many rows to skip, as `next_cursor` gives it'),
  view: BoardView.default('public').describe('`jury` has no freeze, and is for judges and organisers'),
  group_id: Id.optional().describe("That group's own standings"),
  q: z.string().min(1).max(100).optional().describe("Part of an entrant's or an organisation's name"),
})
export type ScoreboardQuery = z.infer<typeof ScoreboardQuery>

export const ScoreboardExportQuery = ScoreboardQuery.pick({ view: true, group_id: true })
export type ScoreboardExportQuery = z.infer<typeof ScoreboardExportQuery>

export const Scoreboard = pageOf(ScoreRow).extend({
  total_count: Count,
  me: ScoreRow.nullable(),
  usernames: z
    .record(z.string(), z.string())
    .describe(
      'By entrant, of each person who competes alone under their own name. Empty for guests and contest accounts',
    ),
  is_frozen: z.boolean().describe('This view holds verdicts back'),
  problems: z.array(ContestProblemName).describe('Empty before the start, except in the jury view'),
  groups: z.array(ContestGroup),
})
export type Scoreboard = z.infer<typeof Scoreboard>
