import { z } from 'zod'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { VERDICTS } from '../verdicts.ts'

export const SimilarityCheck = z.object({
  id: Id,
  status: z.enum(['running', 'done', 'failed']),
  progress: z.number().describe('From 0 to 1'),
  started_at: Time,
  finished_at: Time.nullable(),
})
export type SimilarityCheck = z.infer<typeof SimilarityCheck>

export const SimilarityProblem = z.object({
  id: Id.describe('Its id in this assignment or contest'),
  label: z.string(),
  title: z.string(),
  titles: z.record(z.string(), z.string()).describe('`title` in other languages'),
  template_languages: z.array(z.string()),
  compared_count: Count.nullable().describe('One submission for each author. Null until the check has done it'),
  pair_count: Count.nullable(),
  is_cut: z.boolean().describe('It had more authors or similar pairs than a check keeps'),
})
export type SimilarityProblem = z.infer<typeof SimilarityProblem>

export const Similarity = z.object({
  check: SimilarityCheck.nullable().describe('The latest'),
  problems: z.array(SimilarityProblem),
})
export type Similarity = z.infer<typeof Similarity>

export const TemplateParams = z.object({ id: Id, problem_id: Id })

export const Templates = z.object({
  templates: z
    .array(z.object({ language: z.string().min(1).max(100), source: z.string().min(1).max(20_000) }))
    .max(10)
    .describe('Code that everyone was given. Matches with it are ignored'),
})
export type Templates = z.infer<typeof Templates>

export const PairQuery = PageQuery.extend({
  problem_id: Id.optional(),
  q: z.string().trim().max(100).optional().describe("A part of either author's name"),
})
export type PairQuery = z.infer<typeof PairQuery>

export const PairParams = z.object({ id: Id, pair_id: Id })

const PairSide = z.object({
  submission_id: Id,
  author: z.object({ id: Id, name: z.string(), username: z.string().nullable() }).describe('A student or an entrant'),
  language: z.string(),
  verdict: z.enum(VERDICTS).nullable(),
  submitted_at: Time,
})
export type PairSide = z.infer<typeof PairSide>

export const SimilarPair = z.object({
  id: Id,
  problem: SimilarityProblem.pick({ id: true, label: true, title: true, titles: true }),
  score: z.number().describe('From 0 to 1. Code that few others wrote counts most. It is no probability of copying'),
  first: PairSide.describe('The earlier'),
  second: PairSide,
})
export type SimilarPair = z.infer<typeof SimilarPair>

const Span = z.object({ from: Count, to: Count }).describe('Offsets into the source, in UTF-16 code units')
export type Span = z.infer<typeof Span>

export const Match = z.object({ first: Span, second: Span, token_count: Count })
export type Match = z.infer<typeof Match>

const SideWithSource = PairSide.extend({ source: z.string().describe('Every line break is a line feed') })

export const SimilarPairDetail = SimilarPair.extend({
  first: SideWithSource,
  second: SideWithSource,
  matches: z.array(Match).describe('In the order of the first source. No two overlap'),
})
export type SimilarPairDetail = z.infer<typeof SimilarPairDetail>
