import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id, Time } from '../common.ts'
import { EXPECTATIONS } from '../verdicts.ts'
import { Credit, Difficulty, ProblemParams, ProblemVisibility, Revision, Slug, Title } from './problems.ts'

export const MAX_TESTS = 10_000

export const LanguageTag = z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})?$/, 'Use a tag such as en or pt-BR')
const TestName = z.string().min(1).max(1024)
const GroupName = z.string().trim().min(1).max(100)
const FileName = z.string().regex(/^\w[\w.-]{0,63}$/, 'Use a plain file name, such as input.txt')
export const RelativePath = z
  .string()
  .max(200)
  .regex(/^(?!.*(^|\/)\.\.?(\/|$))[^/\\\p{Cc}]+(\/[^/\\\p{Cc}]+)*$/u, 'Use a file name, such as main.cpp')
const TextFormat = z.enum(['markdown', 'latex', 'html'])

export const NewProblem = z.object({ title: Title, slug: Slug.optional().describe('Made from the title if left out') })
export type NewProblem = z.infer<typeof NewProblem>

export const Edit = z.object({ revision: Revision })
export const EditQuery = z.object({ revision: z.coerce.number().pipe(Revision) })

export const StatementParams = ProblemParams.extend({ language: LanguageTag })
export const StatementText = z.object({ format: TextFormat, source: z.string() })
export type StatementText = z.infer<typeof StatementText>

export const StatementChange = Edit.extend({
  title: z.string().trim().max(200).describe("In this language. If empty, the problem's own is shown"),
  text: StatementText.optional().describe('Left out, the text or PDF stays'),
})
export type StatementChange = z.infer<typeof StatementChange>

export const StatementPreview = z.object({ html: z.string(), missing_images: z.array(z.string()) })
export type StatementPreview = z.infer<typeof StatementPreview>

const Tolerance = z.number().min(0).nullable()
const Args = z.array(z.string().max(200)).max(50)
export const Comparison = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('tokens'),
    case_sensitive: z.boolean(),
    space_sensitive: z.boolean(),
    absolute_tolerance: Tolerance,
    relative_tolerance: Tolerance,
    presentation_error: z.boolean().describe('PE when only white space is wrong. It takes space_sensitive'),
  }),
  z.object({ kind: z.literal('exact'), ignore_trailing_space: z.boolean(), presentation_error: z.boolean() }),
  z.object({ kind: z.literal('program'), args: Args }).describe('The checker decides'),
  z.object({ kind: z.literal('interactor'), args: Args }).describe('The interactor decides'),
])
export type Comparison = z.infer<typeof Comparison>

export const JuryRole = z.enum(['checker', 'interactor'])
export type JuryRole = z.infer<typeof JuryRole>

const Program = z.object({
  protocol: z.string().describe('icpc or testlib, or the one that a package brought'),
  main: z.string().describe('The file to start from. Its extension names the language'),
  files: z
    .array(z.object({ name: RelativePath, source: z.string().optional().describe('Left out, the stored file stays') }))
    .max(200),
})
export type Program = z.infer<typeof Program>
export const ProgramFileParams = ProblemParams.extend({ role: JuryRole })

export const GradingSetup = z.object({
  time_limit_ms: z.number().min(1).max(300_000),
  memory_limit_kb: z.number().min(1024).max(16_777_216),
  output_limit_kb: z.number().min(1).max(1_048_576),
  comparison: Comparison,
  checker: Program.nullable(),
  interactor: Program.nullable(),
  input_file: FileName.nullable(),
  output_file: FileName.nullable(),
  on_failure: z.enum(['stop', 'continue']).describe('For a problem without scored groups'),
})
export type GradingSetup = z.infer<typeof GradingSetup>

export const GradingChange = GradingSetup.partial().extend(Edit.shape)
export type GradingChange = z.infer<typeof GradingChange>

const TestChange = z.object({
  name: TestName.describe('A new name adds a test'),
  input: z.string().optional(),
  answer: z.string().optional(),
  is_sample: z.boolean().optional(),
  group: GroupName.optional().describe('The scored group to put it in. A new secret test joins the last one'),
})
export type TestChange = z.infer<typeof TestChange>

export const TestsChange = Edit.extend({
  remove: z.array(TestName).default([]),
  put: z.array(TestChange).default([]),
  order: z.array(TestName).default([]).describe("These tests take each other's places, in this order"),
})
export type TestsChange = z.infer<typeof TestsChange>

export const TestsUploadQuery = EditQuery.extend({ group: TestChange.shape.group })
export const TestFileParams = ProblemParams.extend({ part: z.enum(['input', 'answer']) })
export const NameQuery = z.object({ name: TestName })

export const TestText = z.object({
  input: z.string().nullable().describe('Null if it is too large to edit, or is not text'),
  answer: z.string().nullable(),
  input_start: z.string(),
  answer_start: z.string(),
})
export type TestText = z.infer<typeof TestText>

export const ScoredGroup = z.object({
  name: GroupName,
  points: z.number().min(0).max(1e9),
  rule: z.enum(['all', 'each']).describe('Whether the points need all tests, or each test earns its share'),
  requires: z.array(GroupName).describe('Earlier groups that must be passed first'),
  tests: z.array(TestName),
})
export type ScoredGroup = z.infer<typeof ScoredGroup>

export const ScoringChange = Edit.extend({ groups: z.array(ScoredGroup).max(100).describe('None makes it pass-fail') })
export type ScoringChange = z.infer<typeof ScoringChange>

export const SolutionChange = Edit.extend({
  path: RelativePath.describe('Its extension names the language'),
  source: z.string().min(1),
  expected: z.enum(EXPECTATIONS),
})
export type SolutionChange = z.infer<typeof SolutionChange>

const Digest = z.string().describe('Changes when the content does')

// What a package brought may lie outside the bounds of an edit, so answers state only the shapes.
const ShownProgram = Program.extend({ files: z.array(z.object({ name: z.string(), digest: Digest })) }).nullable()

export const ProblemSetup = z.object({
  id: Id,
  revision: Revision,
  version: Count,
  visibility: ProblemVisibility,
  has_submissions: z.boolean(),
  details: z.object({
    title: z.string(),
    slug: z.string(),
    tags: z.array(z.string()),
    difficulty: Difficulty.nullable(),
    credit: Credit,
  }),
  statements: z.array(
    z.object({
      language: z.string(),
      title: z.string(),
      format: z.enum([...TextFormat.options, 'pdf']),
      source: z.string().describe('For a PDF, its address'),
    }),
  ),
  files: z.array(z.object({ id: Id, name: z.string(), url: z.string(), is_picture: z.boolean() })),
  grading: GradingSetup.extend({
    time_limit_ms: z.number(),
    memory_limit_kb: z.number(),
    output_limit_kb: z.number(),
    checker: ShownProgram,
    interactor: ShownProgram,
    input_file: z.string().nullable(),
    output_file: z.string().nullable(),
  }),
  is_comparison_mixed: z.boolean().describe('Some tests are compared in another way. Changing it sets it for all'),
  tests: z.array(
    z.object({
      name: z.string(),
      is_sample: z.boolean(),
      input_bytes: Count,
      answer_bytes: Count,
      digest: Digest,
      has_own_limits: z.boolean(),
    }),
  ),
  groups: z.array(ScoredGroup.extend({ name: z.string(), points: z.number(), requires: z.array(z.string()) })),
  is_scoring_custom: z.boolean().describe("The package's rules say more than `groups`. Setting groups replaces them"),
  solutions: z.array(
    z.object({ id: Id, path: z.string(), language: z.string().nullable(), expected: z.enum(EXPECTATIONS) }),
  ),
})
export type ProblemSetup = z.infer<typeof ProblemSetup>

export const ProblemVersion = z.object({
  version: Count,
  change: z.enum(['created', 'imported', 'timed', 'tests', 'grading', 'scoring', 'restored']),
  author: Person.nullable(),
  test_count: Count,
  time_limit_ms: Count,
  memory_limit_kb: Count,
  created_at: Time,
})
export type ProblemVersion = z.infer<typeof ProblemVersion>

export const VersionParams = ProblemParams.extend({ version: z.coerce.number().pipe(z.int32().min(1)) })
