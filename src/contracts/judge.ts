import { z } from 'zod'
import { Person } from './accounts.ts'
import { Id, PageQuery, pageOf, Time } from './common.ts'
import { EXPECTATIONS, VERDICTS } from './verdicts.ts'

export const MAX_SOURCE_BYTES = 131_072
export const MAX_UPLOAD_BYTES = 536_870_912

const Count = z.number().int()
const MaxScore = z.number().nullable().describe('100 unless the problem is scored. Null if there is no bound')
const ProblemReference = Id.describe("A problem's id or slug")

export const Language = z.object({ id: z.string(), name: z.string(), version: z.string().nullable() })
export type Language = z.infer<typeof Language>

export const LanguageList = pageOf(Language).extend({
  waiting: z.array(Language).describe('No running worker has these. A submission in one is accepted, and waits'),
})
export type LanguageList = z.infer<typeof LanguageList>

/** What one process can judge. Processes of different versions read it from each other. */
export const JudgeAbilities = z.object({
  sandbox: z.object({
    backend: z.string().nullable().describe('Null when nothing can be confined there'),
    checks: z.array(z.object({ name: z.string(), ok: z.boolean(), detail: z.string() })),
  }),
  languages: z.array(
    Language.extend({
      available: z.boolean(),
      reason: z.string().nullable(),
      is_pending: z.boolean().optional().describe('Its self-test has yet to end'),
    }),
  ),
  slots: Count.describe('How many submissions it judges at once'),
})
export type JudgeAbilities = z.infer<typeof JudgeAbilities>

export const JudgeWorker = JudgeAbilities.extend({
  id: Id,
  command: z.string().describe('`serve` or `worker`'),
  host: z.string(),
  pid: Count,
  version: z.string(),
  started_at: Time,
  sandbox: JudgeAbilities.shape.sandbox.nullable().describe('Null while it is still examining its machine'),
})
export type JudgeWorker = z.infer<typeof JudgeWorker>

export const JudgeStatus = z.object({
  workers: z.array(JudgeWorker).describe('The running processes that judge, oldest first'),
})
export type JudgeStatus = z.infer<typeof JudgeStatus>

export const ProblemVisibility = z.enum(['hidden', 'public'])
export type ProblemVisibility = z.infer<typeof ProblemVisibility>

export const ProblemName = z.object({
  id: Id,
  slug: z.string(),
  title: z.string(),
  titles: z.record(z.string(), z.string()).describe("By the statement's language"),
})
export type ProblemName = z.infer<typeof ProblemName>

export const ProblemSummary = ProblemName.extend({
  visibility: ProblemVisibility,
  submission_count: Count.describe('Judged submissions whose results are public. JE does not count'),
  accepted_count: Count,
  my_status: z.enum(['solved', 'attempted']).nullable(),
  created_at: Time,
})
export type ProblemSummary = z.infer<typeof ProblemSummary>

export const Statement = z.object({
  language: z.string(),
  html: z.string().nullable().describe('Safe to put in a page. Maths is TeX inside `span.math`'),
  pdf_url: z.string().nullable(),
})
export type Statement = z.infer<typeof Statement>

export const Sample = z.object({
  number: Count,
  input: z.string(),
  answer: z.string(),
  is_input_cut: z.boolean().describe('The whole file is at /problems/{id}/samples/{number}/input'),
  is_answer_cut: z.boolean(),
})
export type Sample = z.infer<typeof Sample>

export const Credit = z.object({
  author: z.string().nullable(),
  source: z.string().nullable(),
  license: z.string().nullable(),
})
export type Credit = z.infer<typeof Credit>

export const Problem = ProblemSummary.extend({
  version: Count,
  time_limit_ms: Count,
  memory_limit_kb: Count,
  output_limit_kb: Count,
  test_count: Count,
  is_interactive: z.boolean().describe('A program talks to an interactor over its standard input and output'),
  is_scored: z.boolean().describe('A submission can earn part of the points'),
  max_score: MaxScore,
  input_file: z.string().nullable().describe('The file to read in place of standard input'),
  output_file: z.string().nullable().describe('The file to write in place of standard output'),
  statements: z.array(Statement),
  samples: z.array(Sample),
  credit: Credit,
  owner: Person.nullable().describe('Null for a problem that a command imported'),
  are_solutions_open: z.boolean().describe('Whether all who see the problem may read its solutions'),
  can_manage: z.boolean(),
})
export type Problem = z.infer<typeof Problem>

export const ProblemQuery = PageQuery.extend({
  q: z.string().trim().max(100).optional().describe('Part of the slug or of a title in any language'),
})
export type ProblemQuery = z.infer<typeof ProblemQuery>

export const ProblemParams = z.object({ id: ProblemReference })
export const ProblemFileParams = ProblemParams.extend({ file_id: Id })
export const SampleParams = ProblemParams.extend({
  number: z.coerce.number().int().min(1),
  part: z.enum(['input', 'answer']),
})
export type SampleParams = z.infer<typeof SampleParams>

export const ProblemChange = z
  .object({ visibility: ProblemVisibility.optional(), are_solutions_open: z.boolean().optional() })
  .refine((change) => Object.keys(change).length > 0, {
    message: 'Give visibility or are_solutions_open',
    params: { code: 'required' },
  })
export type ProblemChange = z.infer<typeof ProblemChange>

export const ImportResult = z.object({
  problems: z.array(
    z.object({
      id: Id,
      slug: z.string(),
      title: z.string(),
      visibility: ProblemVisibility,
      is_new: z.boolean().describe('False when this owner had already imported the same package'),
      notes: z.array(z.string()).describe('What was assumed or ignored'),
    }),
  ),
})
export type ImportResult = z.infer<typeof ImportResult>

export const SolutionSummary = z.object({
  id: Id,
  path: z.string(),
  language: z.string().nullable().describe('Null when the extension names no known language'),
  expected: z.enum(EXPECTATIONS),
})
export type SolutionSummary = z.infer<typeof SolutionSummary>

export const Solution = SolutionSummary.extend({ source: z.string() })
export type Solution = z.infer<typeof Solution>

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
  contest_id: Id.nullish(),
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
  author: Person.nullable(),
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

export const Submission = SubmissionSummary.extend({
  source: z.string(),
  problem_version: Count,
  backend: z.string().nullable(),
  compile_output: z.string(),
  test_count: Count,
  tests: z.array(TestOutcome).describe('Those that ran, in the order in which they did'),
  is_scored: z.boolean(),
  max_score: MaxScore,
  groups: z.array(GroupOutcome).describe('Of a scored problem, parents first'),
  fault: z
    .string()
    .nullable()
    .describe("Why the verdict is JE: for admins, and for a problem's managers if it is at fault"),
  judged_at: Time.nullable(),
})
export type Submission = z.infer<typeof Submission>

export const SubmissionQuery = PageQuery.extend({
  problem_id: ProblemReference.optional(),
  author: z
    .enum(['me', 'anyone'])
    .default('me')
    .describe('`anyone` is for admins, and for an owner who names their problem'),
})
export type SubmissionQuery = z.infer<typeof SubmissionQuery>

/** What the live topic `submission:ID` carries. */
export type SubmissionEvent =
  | { status: 'queued' | 'compiling' }
  | { status: 'running'; tests_done: number; tests_total: number }
  | { status: 'done'; verdict: (typeof VERDICTS)[number]; score: number }
