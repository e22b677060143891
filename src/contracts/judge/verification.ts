import { z } from 'zod'
import { Count, Time } from '../common.ts'
import { EXPECTATIONS, VERDICTS } from '../verdicts.ts'
import { TestReason } from './submissions.ts'

export const SolutionCheck = z.object({
  path: z.string(),
  expected: z.enum(EXPECTATIONS),
  outcome: z.enum(['match', 'mismatch', 'skipped']).nullable().describe('Null until it has been judged'),
  reason: z.string().nullable().describe('Why it is a mismatch, or was skipped'),
  failed_test: z
    .object({ name: z.string(), reason: TestReason.nullable(), message: z.string(), checker_message: z.string() })
    .nullable()
    .describe('Of a mismatch: the first test that gave its verdict. It may quote a secret test'),
  verdict: z.enum(VERDICTS).nullable(),
  score: z.number().nullable(),
  time_ms: Count.nullable(),
  compile_output: z.string().nullable().describe('For CE'),
  progress: z.object({ tests_done: Count, tests_total: Count }).nullable().describe('While its tests run'),
})
export type SolutionCheck = z.infer<typeof SolutionCheck>

export const Verification = z.object({
  status: z.enum(['none', 'running', 'done']),
  version: Count.nullable().describe('What the solutions were judged on'),
  is_outdated: z.boolean().describe('The problem has a newer version, or its solutions have changed'),
  started_at: Time.nullable(),
  solutions: z.array(SolutionCheck),
})
export type Verification = z.infer<typeof Verification>
