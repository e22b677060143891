import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id, PageQuery, Time } from '../common.ts'
import { EXPECTATIONS } from '../verdicts.ts'

export const MAX_UPLOAD_BYTES = 536_870_912

export const MaxScore = z.number().nullable().describe('100 unless the problem is scored. Null if there is no bound')
export const ProblemReference = Id.describe("A problem's id or slug")

export const ProblemVisibility = z.enum(['hidden', 'public'])
export type ProblemVisibility = z.infer<typeof ProblemVisibility>

export const Title = z.string().trim().min(1).max(200)
export const Slug = z
  .string()
  .trim()
  .toLowerCase()
  .max(64)
  .refine((slug) => /^[a-z\d]+(-[a-z\d]+)*$/.test(slug), {
    message: 'Use lower-case letters, digits and hyphens',
    params: { code: 'invalid_slug' },
  })
export const Difficulty = z.int().min(1).max(10).describe('1 to 3 is easy, 4 to 6 medium and 7 to 10 hard')
export const DifficultyLevel = z.enum(['easy', 'medium', 'hard'])
export type DifficultyLevel = z.infer<typeof DifficultyLevel>
const Tag = z.string().trim().min(1).max(40)
export const Revision = z.int32().min(1).describe('Counts every edit. Send the one that you read; a stale one gets 409')

export const ProblemName = z.object({
  id: Id,
  slug: z.string(),
  title: z.string(),
  titles: z.record(z.string(), z.string()).describe("By the statement's language"),
})
export type ProblemName = z.infer<typeof ProblemName>

export const ProblemSummary = ProblemName.extend({
  visibility: ProblemVisibility,
  tags: z.array(z.string()),
  difficulty: Difficulty.nullable(),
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

export const Attachment = z.object({ name: z.string(), size_bytes: Count, url: z.string() })
export type Attachment = z.infer<typeof Attachment>

export const Problem = ProblemSummary.extend({
  version: Count,
  revision: Revision,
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
  attachments: z.array(Attachment).describe('Its files that are not pictures, by name'),
  samples: z.array(Sample),
  credit: Credit,
  owner: Person.nullable().describe('Null for a problem that a command imported'),
  are_solutions_open: z
    .boolean()
    .describe(
      'Whether all who see the problem may read its solutions. While a contest or an exam uses it, only its managers may, and others get false',
    ),
  can_manage: z.boolean(),
})
export type Problem = z.infer<typeof Problem>

export const ProblemQuery = PageQuery.extend({
  q: z.string().trim().max(100).optional().describe('Words in the slug, a title or a tag, in any width or kana'),
  tag: Tag.optional(),
  difficulty: DifficultyLevel.optional(),
  visibility: ProblemVisibility.optional().describe('Hidden problems are listed only for those who manage them'),
  status: z.enum(['solved', 'attempted', 'untried']).optional().describe("The caller's own. A guest has tried none"),
})
export type ProblemQuery = z.infer<typeof ProblemQuery>

export const TagCount = z.object({ name: z.string(), problem_count: Count })
export type TagCount = z.infer<typeof TagCount>

export const ProblemParams = z.object({ id: ProblemReference })
export const ProblemFileParams = ProblemParams.extend({ file_id: Id })
export const SampleParams = ProblemParams.extend({
  number: z.coerce.number().int().min(1),
  part: z.enum(['input', 'answer']),
})
export type SampleParams = z.infer<typeof SampleParams>

const CreditLine = z.string().trim().max(1000).nullable()

export const ProblemChange = z
  .object({
    revision: Revision.describe('Needed for all but visibility and are_solutions_open'),
    visibility: ProblemVisibility,
    are_solutions_open: z.boolean(),
    title: Title,
    slug: Slug,
    tags: z.array(Tag).max(20),
    difficulty: Difficulty.nullable(),
    credit: z.object({ author: CreditLine, source: CreditLine, license: CreditLine }),
  })
  .partial()
  .refine((change) => Object.keys(change).length > 0, {
    message: 'Give something to change',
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

export const MAX_LABEL_LENGTH = 8

/** What a contest or an assignment calls one of its problems. */
export const ProblemLabel = z
  .string()
  .trim()
  .min(1)
  .max(MAX_LABEL_LENGTH)
  .refine((label) => /^([A-Za-z0-9][\w-]*)?$/.test(label), {
    message: 'Use ASCII letters and digits, such as A or B2',
    params: { code: 'invalid_label' },
  })
