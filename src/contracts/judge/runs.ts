import { z } from 'zod'
import { Count, Id, Time } from '../common.ts'
import { VERDICTS } from '../verdicts.ts'
import { NewSubmission, type SubmissionEvent, SubmissionReceipt, TestOutcome } from './submissions.ts'

export const MAX_RUN_INPUT_BYTES = 262_144
export const MAX_RUN_OUTPUT_BYTES = 65_536

export const NewRun = NewSubmission.extend({
  input: z
    .string()
    .refine((input) => new TextEncoder().encode(input).length <= MAX_RUN_INPUT_BYTES, {
      message: `The input may have at most ${MAX_RUN_INPUT_BYTES} bytes`,
      params: { code: 'input_too_large', limit: MAX_RUN_INPUT_BYTES },
    })
    .nullish()
    .describe(`Your own input, of at most ${MAX_RUN_INPUT_BYTES} bytes of UTF-8. Without it, the samples are run`),
})
export type NewRun = z.infer<typeof NewRun>

/** What a program did with one's own input. Nothing checks its output. */
export const Execution = TestOutcome.pick({ time_ms: true, memory_kb: true, reason: true, message: true }).extend({
  exit_code: Count.nullable().describe('Null if a signal or a limit ended it'),
  stdout: z.string().describe(`Its first ${MAX_RUN_OUTPUT_BYTES} bytes, or those of the problem's output file`),
  stderr: z.string(),
})
export type Execution = z.infer<typeof Execution>

export const Run = SubmissionReceipt.extend({
  kind: z.enum(['samples', 'input']),
  problem_id: Id,
  language: z.string(),
  verdict: z
    .enum(VERDICTS)
    .nullable()
    .describe(
      'Of the first sample that failed. Null until it is done, and for your own input if the program ended well',
    ),
  compile_output: z.string(),
  tests: z.array(TestOutcome).describe('One for each sample'),
  execution: Execution.nullable().describe('For your own input'),
  fault: z.string().nullable().describe("Why the verdict is JE, for those who would see a submission's"),
  created_at: Time,
})
export type Run = z.infer<typeof Run>

/** What the live topic `run:ID` carries. */
export type RunEvent = Exclude<SubmissionEvent, { status: 'done' }> | { status: 'done' }
