import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { VERDICTS } from '../verdicts.ts'
import { MaxScore, ProblemName, ProblemReference, Sample } from './problems.ts'

export const MAX_SOURCE_BYTES = 131_072

export const NewSubmission = z.object({
  problem_id: ProblemReference,
  language: z.string().min(1).max(100),
  source: z
    .string()
    .min(1)
    .refine((source) => new TextEncoder().encode(source).length <= MAX_SOURCE_BYTES, {
      message: `The source may have at most ${MAX_SOURCE_BYTES} bytes`,
      params: { code: 'source_too_large', limit: MAX_SOURCE_BYTES },
    })
    .describe(`At most ${MAX_SOURCE_BYTES} bytes of UTF-8`),
  contest_id: Id.nullish().describe('Sends it in this contest, which must hold the problem. Left out, it is practice'),
  assignment_id: Id.nullish().describe('Sends it to this assignment instead, which must hold the problem'),
})
export type NewSubmission = z.infer<typeof NewSubmission>

export const SubmissionStatus = z.enum(['queued', 'compiling', 'running', 'done'])
export type SubmissionStatus = z.infer<typeof SubmissionStatus>

export const SubmissionReceipt = z.object({
  id: Id,
  status: SubmissionStatus,
  is_waiting_for_worker: z.boolean().describe('No worker for its language is running. It stays `queued` until one is'),
})
export type SubmissionReceipt = z.infer<typeof SubmissionReceipt>

export const SubmissionSummary = SubmissionReceipt.extend({
  verdict: z.enum(VERDICTS).nullable(),
  score: z.number().nullable().describe("Out of the problem's `max_score`"),
  time_ms: Count.nullable().describe('The CPU time of the slowest test'),
  memory_kb: Count.nullable(),
  language: z.string(),
  problem_id: Id,
  problem: ProblemName.nullable().describe('Null while the problem is hidden from you'),
  contest: z
    .object({ id: Id, title: z.string(), label: z.string(), problem_title: z.string() })
    .nullable()
    .describe('Where it was sent, for those who took part. Null for practice'),
  assignment: z
    .object({ id: Id, title: z.string(), label: z.string(), problem_title: z.string().nullable() })
    .nullable()
    .describe('The assignment that it was sent to. Such work is never shared'),
  is_result_held: z
    .boolean()
    .describe('Its assignment holds results back. It is `done` once it has compiled, with no verdict but CE'),
  is_withheld: z
    .boolean()
    .describe('While its contest or assignment is secret, it counts nowhere else and cannot be shared'),
  author: Person.nullable(),
  is_shared: z
    .boolean()
    .describe(
      'Any account may read its source and verdict while the problem is public and in no running contest or exam',
    ),
  is_being_rejudged: z.boolean().describe('The verdict counts until the new one arrives'),
  created_at: Time,
})
export type SubmissionSummary = z.infer<typeof SubmissionSummary>

/** What stands at one place in an output or an answer. */
export const OutputPiece = z.union([
  z.object({
    kind: z.literal('text'),
    text: z.string().describe('A token, cut with … after 40 bytes, or rare white space'),
  }),
  z.object({ kind: z.enum(['space', 'line_break', 'end']) }),
])
export type OutputPiece = z.infer<typeof OutputPiece>

export const TestReason = z.union([
  z.object({
    code: z.enum([
      'cpu_limit',
      'idle_limit',
      'memory_limit',
      'output_limit',
      'disk_limit',
      'thread_limit',
      'secret_mismatch',
      'rejected',
      'partial',
    ]),
  }),
  z.object({ code: z.literal('signal'), signal: z.string() }),
  z.object({ code: z.literal('exit_code'), exit_code: Count.nullable() }),
  z.object({ code: z.literal('mismatch'), line: Count, expected: OutputPiece, found: OutputPiece }),
])
export type TestReason = z.infer<typeof TestReason>

export const TestOutcome = z.object({
  number: Count,
  name: z.string().nullable().describe('A secret test has a name only for those who manage the problem'),
  is_sample: z.boolean(),
  verdict: z.enum(VERDICTS),
  time_ms: Count,
  memory_kb: Count,
  reason: TestReason.nullable().describe(
    'Why the test failed; null for AC. For a code that you do not know, show `message`',
  ),
  message: z.string().describe('The reason in English'),
  checker_message: z.string().nullable().describe('For a secret test, only those who manage the problem get it'),
  sample: Sample.nullable(),
  stdout: z.string().nullable().describe('Its beginning, for a sample of a problem that is not interactive'),
  stderr: z.string().nullable(),
})
export type TestOutcome = z.infer<typeof TestOutcome>

export const GroupOutcome = z.object({
  name: z.string(),
  depth: Count.describe('0 for a group that no other holds'),
  verdict: z.enum(VERDICTS).nullable().describe('Null if it was not run'),
  score: z.number(),
  max_score: z.number().nullable(),
})
export type GroupOutcome = z.infer<typeof GroupOutcome>

export const Judging = z.object({
  number: Count,
  status: SubmissionStatus,
  verdict: z.enum(VERDICTS).nullable(),
  score: z.number().nullable(),
  time_ms: Count.nullable(),
  memory_kb: Count.nullable(),
  problem_version: Count,
  is_current: z.boolean().describe('This is the one that counts'),
  fault: z.string().nullable(),
  judged_at: Time.nullable(),
})
export type Judging = z.infer<typeof Judging>

export const Submission = SubmissionSummary.extend({
  source: z.string(),
  problem_version: Count,
  backend: z.string().nullable(),
  compile_output: z.string(),
  test_count: Count,
  tests: z.array(TestOutcome).describe('Those that ran, in the order in which they did'),
  is_verdict_only: z.boolean().describe('ICPC rules: while it is withheld, only its verdict and its samples are told'),
  is_scored: z.boolean(),
  max_score: MaxScore,
  groups: z.array(GroupOutcome).describe('Of a scored problem, parents first'),
  fault: z
    .string()
    .nullable()
    .describe("Why the verdict is JE: for admins, and for a problem's managers if it is at fault"),
  judged_at: Time.nullable(),
  judgings: z.array(Judging).describe('The latest 50, newest first. Empty for those with whom it is only shared'),
  can_manage: z
    .boolean()
    .describe('You manage its problem, and so may rejudge it unless it belongs to a contest or a course'),
})
export type Submission = z.infer<typeof Submission>

export const SubmissionFilter = z.object({
  problem_id: ProblemReference.optional(),
  username: z.string().min(1).max(100).optional().describe("The author's"),
  verdict: z.enum(VERDICTS).optional(),
  language: z.string().min(1).max(100).optional(),
})
export type SubmissionFilter = z.infer<typeof SubmissionFilter>

export const SubmissionQuery = PageQuery.extend({
  ...SubmissionFilter.shape,
  author: z
    .enum(['me', 'anyone', 'sharing'])
    .default('me')
    .describe(
      '`anyone` is for admins, and for an owner who names their problem. `sharing` lists what anyone has shared. ' +
        '`username` narrows these two, and with `me` it is read as `anyone`',
    ),
})
export type SubmissionQuery = z.infer<typeof SubmissionQuery>

/** What the live topic `submission:ID` carries. Both counts are 0 where only the verdict is told. */
export type SubmissionEvent =
  | { status: 'queued' | 'compiling' }
  | { status: 'running'; tests_done: number; tests_total: number }
  | { status: 'done'; verdict: (typeof VERDICTS)[number]; score: number }
  /** Its result is held. */
  | { status: 'done'; verdict: null; score: null }
